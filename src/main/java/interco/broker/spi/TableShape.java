package interco.broker.spi;

import java.util.List;

/** A table as it is published, or as a subscriber has it. */
public record TableShape(String code, String name, List<String> key, List<FieldShape> fields) {}
