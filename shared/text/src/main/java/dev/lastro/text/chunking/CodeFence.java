package dev.lastro.text.chunking;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows, line by line, whether a Markdown text is inside a fenced code block. */
final class CodeFence {
    private static final Pattern OPENING = Pattern.compile("[ \\t]*+(`{3,}+(?=[^`]*+$)|~{3,}+)");

    private String marker = "";

    /** Takes the next line, and tells whether it is part of a code block, fences included. */
    boolean covers(String line) {
        if (marker.isEmpty()) {
            Matcher opening = OPENING.matcher(line);
            marker = opening.lookingAt() ? opening.group(1) : "";
            return !marker.isEmpty();
        }
        String content = line.strip();
        if (content.startsWith(marker) && content.chars().distinct().count() == 1) {
            marker = "";
        }
        return true;
    }
}
