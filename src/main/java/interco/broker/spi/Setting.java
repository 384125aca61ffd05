package interco.broker.spi;

/**
 * Something that an admin must fill in before a plug-in can be used.
 *
 * @param secret whether it is never shown again
 */
public record Setting(String name, String label, String hint, boolean secret) {}
