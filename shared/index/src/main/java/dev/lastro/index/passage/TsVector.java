package dev.lastro.index.passage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.text.analysis.Analyser;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;

/** PostgreSQL's forms of a passage's terms with their positions, such as {@code 'cat':3,9 'dog':4}. */
public final class TsVector {

    /** PostgreSQL's limits. It cuts the text form down to them, and refuses a binary form that exceeds them. */
    private static final int MAX_POSITION = 16_383;

    private static final int MAX_POSITIONS = 256;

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

    /** As {@code tsvectorrecv} reads it: a count, and then each term, ended by a zero, with its positions. */
    static byte[] binary(Analyser.Indexed passage) {
        SortedMap<byte[], SortedSet<Integer>> terms = new TreeMap<>(Arrays::compareUnsigned);
        passage.positions().forEach((term, positions) -> terms.put(term.getBytes(UTF_8), positions));
        int atMost = Integer.BYTES;
        for (Map.Entry<byte[], SortedSet<Integer>> term : terms.entrySet()) {
            atMost += term.getKey().length
                    + 1
                    + Short.BYTES * (1 + term.getValue().size());
        }
        ByteBuffer bytes = ByteBuffer.allocate(atMost).putInt(terms.size());
        terms.forEach((term, positions) -> putPositions(bytes.put(term).put((byte) 0), positions));
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private static void putPositions(ByteBuffer bytes, SortedSet<Integer> positions) {
        int countAt = bytes.position();
        short count = 0;
        bytes.putShort(count);
        for (int position : positions) {
            bytes.putShort((short) Math.min(position + 1, MAX_POSITION));
            if (++count == MAX_POSITIONS || position + 1 >= MAX_POSITION) {
                break;
            }
        }
        bytes.putShort(countAt, count);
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
