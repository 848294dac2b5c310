package dev.lastro.server.api.documents;

import dev.lastro.server.api.http.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A line of an NDJSON body that is not blank.
 *
 * @param number counted from 1, blank lines included, so that it is the number an editor shows
 */
record BatchLine(int number, int start, int end) {

    static List<BatchLine> split(byte[] body, int maxLines) {
        List<BatchLine> lines = new ArrayList<>();
        int number = 1;
        int start = 0;
        boolean blank = true;
        for (int at = 0; at <= body.length; at++) {
            if (at < body.length && body[at] != '\n') {
                blank &= body[at] == ' ' || body[at] == '\t' || body[at] == '\r';
                continue;
            }
            if (!blank) {
                lines.add(new BatchLine(number, start, at));
            }
            if (lines.size() > maxLines) {
                throw Problem.tooLarge("The batch has more than " + maxLines + " lines; split it");
            }
            number++;
            start = at + 1;
            blank = true;
        }
        return lines;
    }

    byte[] of(byte[] body) {
        return Arrays.copyOfRange(body, start, end);
    }
}
