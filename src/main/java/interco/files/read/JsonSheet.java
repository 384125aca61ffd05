package interco.files.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An array of objects, one object a line, or one object that wraps such an array. The members' names are row 0, and
 * the objects count from 1.
 */
final class JsonSheet implements Sheet {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Json.DEEPEST)
                    .maxStringLength(FileLimits.LONGEST_ROW)
                    .maxNameLength(1000)
                    .build())
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .disable(StreamReadFeature.INCLUDE_SOURCE_IN_LOCATION)
            .build();

    private interface Reading {
        void from(JsonParser json) throws IOException;
    }

    private final TextFile file;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private @Nullable String wrapper;
    private final Paging paging = new Paging();
    private int records;

    JsonSheet(TextFile file, HeaderFinder headers) {
        this.file = file;
        parse(json -> wrapper = wrapper(json, headers));
        parse(json -> objects(json, row -> {
            records = row.number();
            return true;
        }));
    }

    /** The member that holds the records, where the file is one object that is no record itself. */
    private @Nullable String wrapper(JsonParser json, HeaderFinder headers) throws IOException {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            return null;
        }
        List<String> lists = new ArrayList<>();
        int expected = 0;
        while (json.nextToken() == JsonToken.FIELD_NAME && lists.size() < 2) {
            String name = json.currentName();
            if (json.nextToken() != JsonToken.START_ARRAY) {
                expected += headers.matches(new Row(0, List.of(Cell.of(name))));
                paging.read(name, json);
                continue;
            }
            if (json.nextToken() == JsonToken.START_OBJECT) {
                lists.add(name);
            }
            for (; json.currentToken() != JsonToken.END_ARRAY; json.nextToken()) {
                json.skipChildren();
            }
        }
        return lists.size() == 1 && expected < 2 && json.nextToken() == null ? lists.get(0) : null;
    }

    @Override
    public void read(Predicate<Row> reader) {
        if (columns.isEmpty()
                || reader.test(
                        new Row(0, columns.keySet().stream().map(Cell::of).toList()))) {
            parse(json -> objects(json, reader));
        }
    }

    @Override
    public Optional<String> signOfPaging() {
        return wrapper == null ? Optional.empty() : paging.sign(records);
    }

    @Override
    public List<String> remarks() {
        return wrapper == null
                ? List.of()
                : List.of("The records were taken from the member %s; the rest of the file was not read."
                        .formatted(Text.quote(wrapper)));
    }

    private void objects(JsonParser json, Predicate<Row> reader) throws IOException {
        if (wrapper != null) {
            json.nextToken();
            while (!wrapper.equals(json.nextFieldName())) {
                json.nextToken();
                json.skipChildren();
            }
        }
        int number = 0;
        for (JsonToken token;
                (token = json.nextToken()) != null
                        && token != JsonToken.FIELD_NAME
                        && token != JsonToken.END_OBJECT; ) {
            if (token == JsonToken.START_OBJECT) {
                Row row = object(json, ++number);
                FileLimits.checkUnpacked((long) number * columns.size());
                if (row.width() > 0 && !reader.test(row)) {
                    return;
                }
            } else if (token != JsonToken.END_ARRAY
                    && (token != JsonToken.START_ARRAY
                            || json.getParsingContext().getParent().inArray())) {
                throw Refusal.invalid(
                        "file",
                        "Item %d of the JSON file is not an object. Each record must be one, such as {\"no\": \"1000\"}."
                                .formatted(number + 1));
            }
        }
    }

    private Row object(JsonParser json, int number) throws IOException {
        List<Cell> cells = new ArrayList<>(Collections.nCopies(columns.size(), Cell.ABSENT));
        long length = 0;
        for (String name; (name = json.nextFieldName()) != null; ) {
            int column = columns.computeIfAbsent(name, unseen -> columns.size());
            if (column >= FileLimits.MOST_COLUMNS) {
                throw FileLimits.tooLarge("The JSON file has more than %s different member names."
                        .formatted(Text.number(FileLimits.MOST_COLUMNS)));
            }
            if (column == cells.size()) {
                cells.add(Cell.ABSENT);
            }
            Cell cell = value(json, number);
            length += cell.written().length();
            if (length > FileLimits.LONGEST_ROW) {
                throw FileLimits.rowTooLong(number);
            }
            cells.set(
                    column,
                    cells.get(column).kind() == Cell.Kind.ABSENT ? cell : Cell.of("is given twice", Cell.Kind.BROKEN));
        }
        return new Row(number, cells);
    }

    private static Cell value(JsonParser json, int number) throws IOException {
        JsonToken token = json.nextToken();
        if (token.isScalarValue()) {
            return token == JsonToken.VALUE_NULL
                    ? Cell.EMPTY
                    : Cell.of(json.getText(), token.isNumeric() ? Cell.Kind.NUMBER : Cell.Kind.TEXT);
        }
        StringWriter nested = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(nested)) {
            int depth = 0;
            do {
                out.copyCurrentEventExact(json);
                depth += json.currentToken().isStructStart()
                        ? 1
                        : json.currentToken().isStructEnd() ? -1 : 0;
                if (nested.getBuffer().length() > FileLimits.LONGEST_ROW) {
                    throw FileLimits.rowTooLong(number);
                }
            } while (depth > 0 && json.nextToken() != null);
        }
        return Cell.of(nested.toString());
    }

    private void parse(Reading reading) {
        try (JsonParser json = JSON.createParser(file.reader())) {
            reading.from(json);
        } catch (StreamConstraintsException e) {
            throw FileLimits.tooLarge(
                    "The JSON file is nested more than %d deep, or holds a name, number or text too long for a record."
                            .formatted(Json.DEEPEST));
        } catch (JsonProcessingException e) {
            throw Refusal.invalid("file", "The file is not valid JSON%s.".formatted(Json.flaw(e)));
        } catch (IOException e) {
            throw file.failure(e);
        }
    }
}
