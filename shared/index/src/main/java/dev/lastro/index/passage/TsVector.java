package dev.lastro.index.passage;

import dev.lastro.text.analysis.Analyser;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** PostgreSQL's text form of a passage's terms with their positions, such as {@code 'cat':3,9 'dog':4}. */
public final class TsVector {

    private TsVector() {}

    public static String of(Analyser.Indexed passage) {
        StringBuilder vector = new StringBuilder();
        passage.positions().forEach((term, positions) -> {
            vector.append(quoted(term));
            char separator = ':';
            for (int position : positions) {
                vector.append(separator).append(position + 1);
                separator = ',';
            }
            vector.append(' ');
        });
        return vector.toString();
    }

    /** A term as a tsvector or a tsquery has it. PostgreSQL takes it as it is, and stems nothing. */
    public static String quoted(String term) {
        return "'" + term.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** Each term's positions, in order. It runs for every match of a search, so it uses no pattern. */
    public static Map<String, int[]> parse(String vector) {
        Map<String, int[]> positions = new HashMap<>();
        int start = 0;
        while (start < vector.length()) {
            int closing = vector.indexOf('\'', start + 1);
            while (vector.startsWith("''", closing)) {
                closing = vector.indexOf('\'', closing + 2);
            }
            int space = vector.indexOf(' ', closing);
            int end = space < 0 ? vector.length() : space;
            String term =
                    vector.substring(start + 1, closing).replace("''", "'").replace("\\\\", "\\");
            positions.put(term, numbers(vector, closing + 1, end));
            start = end + 1;
        }
        return positions;
    }

    /** Of a stretch such as {@code :3A,9A}. */
    private static int[] numbers(String vector, int start, int end) {
        int[] numbers = new int[(end - start) / 2];
        int count = 0;
        for (int i = start; i < end; i++) {
            char next = vector.charAt(i);
            if (next == ':' || next == ',') {
                count++;
            } else if (Character.isDigit(next)) {
                numbers[count - 1] = 10 * numbers[count - 1] + Character.digit(next, 10);
            }
        }
        return Arrays.copyOf(numbers, count);
    }
}
