package dev.lastro.text.extraction.office;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.HexFormat;
import java.util.function.IntPredicate;
import org.apache.commons.lang3.math.NumberUtils;

/** Cuts RTF into groups, control words and bytes. */
final class RtfTokens {

    /** Gets each token in order. */
    interface Listener {
        void openGroup();

        void closeGroup();

        /** A word without a number has 1, which switches a property on. */
        void control(String word, int number);

        void text(int unit);
    }

    private static final int LONGEST_WORD = 32;

    private final PushbackInputStream in;
    private final Listener listener;

    RtfTokens(InputStream rtf, Listener listener) {
        this.in = new PushbackInputStream(new BufferedInputStream(rtf));
        this.listener = listener;
    }

    void readAll() throws IOException {
        int depth = 0;
        do {
            int unit = next();
            switch (unit) {
                case '{' -> {
                    depth++;
                    listener.openGroup();
                }
                case '}' -> {
                    depth--;
                    listener.closeGroup();
                }
                case '\\' -> readControl();
                case '\r', '\n' -> {}
                default -> listener.text(unit);
            }
        } while (depth > 0);
    }

    private void readControl() throws IOException {
        String word = readWhile(Character::isLetter);
        if (word.isEmpty()) {
            int sign = next();
            switch (sign) {
                case '\'' -> listener.text(HexFormat.fromHexDigit(next()) << 4 | HexFormat.fromHexDigit(next()));
                case '\\', '{', '}' -> listener.text(sign);
                case '\r', '\n' -> listener.control("par", 1);
                default -> listener.control(Character.toString(sign), 1);
            }
            return;
        }
        int number = NumberUtils.toInt(readWhile(unit -> unit == '-') + readWhile(Character::isDigit), 1);
        int after = next();
        if (after != ' ') {
            in.unread(after);
        }
        if (word.equals("bin")) {
            in.skipNBytes(number);
        } else {
            listener.control(word, number);
        }
    }

    private String readWhile(IntPredicate belongs) throws IOException {
        StringBuilder read = new StringBuilder();
        int unit = next();
        for (; unit <= Byte.MAX_VALUE && belongs.test(unit) && read.length() < LONGEST_WORD; unit = next()) {
            read.append((char) unit);
        }
        in.unread(unit);
        return read.toString();
    }

    private int next() throws IOException {
        int unit = in.read();
        if (unit < 0) {
            throw new EOFException();
        }
        return unit;
    }
}
