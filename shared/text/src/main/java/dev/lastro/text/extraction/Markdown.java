package dev.lastro.text.extraction;

import java.util.List;
import java.util.regex.Pattern;

/** A text under construction, in as much of Markdown as the chunker reads. */
final class Markdown {

    /** The text has outgrown its limit. */
    static final class Overflow extends RuntimeException {}

    /** A line of a document that only happens to look like a heading, its underline or a code fence. */
    private static final Pattern LOOKS_LIKE_MARKUP = Pattern.compile("(?m)^(?=#{1,6} |```|~~~|={3,}+$|-{3,}+$)");

    private final StringBuilder text = new StringBuilder();
    private final int maxCharacters;
    private boolean overflowed;
    private boolean hasPages;
    private boolean inTable;

    Markdown(int maxCharacters) {
        this.maxCharacters = maxCharacters;
    }

    void heading(int level, String name) {
        if (!name.isBlank()) {
            block("#".repeat(level) + " " + name);
        }
    }

    void paragraph(String lines) {
        if (!lines.isBlank()) {
            block(LOOKS_LIKE_MARKUP.matcher(lines).replaceAll("\\\\"));
        }
    }

    void code(String lines) {
        if (!lines.isBlank()) {
            block("````\n" + lines.stripTrailing() + "\n````");
        }
    }

    /** Empty cells at the end are dropped, since a sheet may have thousands. */
    void row(List<String> cells) {
        int used = cells.size();
        while (used > 0 && cells.get(used - 1).isEmpty()) {
            used--;
        }
        if (used > 0) {
            append(inTable ? "\n" : "\n\n", "| " + String.join(" | ", cells.subList(0, used)) + " |");
            inTable = true;
        }
    }

    void endTable() {
        inTable = false;
    }

    /** An empty page counts too, so that the ones after it keep their numbers. */
    void startPage() {
        if (hasPages) {
            makeRoom(1);
            text.append('\f');
        }
        hasPages = true;
    }

    boolean hasPages() {
        return hasPages;
    }

    /** Throws unless this many more characters fit. Some parsers swallow that, so it is remembered. */
    void makeRoom(long characters) {
        overflowed |= text.length() + characters > maxCharacters;
        if (overflowed) {
            throw new Overflow();
        }
    }

    String text() {
        makeRoom(0);
        return text.toString();
    }

    private void block(String block) {
        append("\n\n", block);
        inTable = false;
    }

    private void append(String separator, String more) {
        makeRoom(more.length());
        if (!text.isEmpty() && text.charAt(text.length() - 1) != '\f') {
            text.append(separator);
        }
        text.append(more);
    }
}
