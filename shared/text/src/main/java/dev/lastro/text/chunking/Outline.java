package dev.lastro.text.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a text's pages, Markdown headings and paragraphs in one pass over its lines. */
final class Outline {
    /** Headings with nothing under them join the next section, until they are long enough to be a passage. */
    private static final int LONGEST_RUN_OF_HEADINGS = 256;

    /** Each section is a passage at least. Past this many the rest is plain text, or millions would fill the heap. */
    private static final int MAX_SECTIONS = 100_000;

    private final String text;
    private final CodeFence fence = new CodeFence();
    private final List<Section> sections = new ArrayList<>();
    private final List<Heading> headings = new ArrayList<>();
    private final List<Span> paragraphs = new ArrayList<>();
    private int page = 1;
    private int headingsShown;
    private boolean hasBody;
    private boolean inParagraph;

    private Outline(String text) {
        this.text = text;
    }

    static List<Section> of(String text) {
        Outline outline = new Outline(text);
        int position = 0;
        while (position < text.length() && outline.sections.size() < MAX_SECTIONS) {
            int end = outline.read(position);
            if (text.startsWith("\f", end)) {
                outline.endSection();
                outline.page++;
            }
            position = end + 1;
        }
        outline.endSection();
        Span rest = Span.trimmed(text, Math.min(position, text.length()), text.length());
        if (!rest.isEmpty()) {
            outline.sections.add(new Section(List.of(rest), List.of(), 0, null));
        }
        return outline.sections;
    }

    /** Reads a line, or the two of an underlined heading, and returns where that ends. */
    private int read(int start) {
        int end = endOfLine(start);
        String line = text.substring(start, end);
        Span content = Span.trimmed(text, start, end);
        boolean code = fence.covers(line);
        if (content.isEmpty()) {
            // A blank line inside a code block does not end it.
            inParagraph &= code;
            return end;
        }
        Optional<Heading> heading = code ? Optional.empty() : Heading.hashed(line);
        if (heading.isEmpty() && !code && !inParagraph && text.startsWith("\n", end)) {
            int endBelow = endOfLine(end + 1);
            heading = Heading.underlined(line, text.substring(end + 1, endBelow));
            end = heading.isPresent() ? endBelow : end;
        }
        if (heading.isPresent()) {
            addHeading(heading.get(), Span.trimmed(text, start, end));
        } else {
            addBody(content);
        }
        return end;
    }

    private int endOfLine(int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\f') {
            end++;
        }
        return end;
    }

    private void addHeading(Heading heading, Span lines) {
        if (hasBody || (!paragraphs.isEmpty() && paragraphs.getFirst().length() > LONGEST_RUN_OF_HEADINGS)) {
            endSection();
        }
        while (!headings.isEmpty() && headings.getLast().level() >= heading.level()) {
            headings.removeLast();
            headingsShown = Math.max(0, headingsShown - 1);
        }
        headings.add(heading);
        headingsShown++;
        extendParagraph(lines);
    }

    private void addBody(Span line) {
        if (hasBody && !inParagraph) {
            paragraphs.add(line);
        } else {
            extendParagraph(line);
        }
        hasBody = true;
        inParagraph = true;
    }

    private void extendParagraph(Span line) {
        paragraphs.add(paragraphs.isEmpty() ? line : paragraphs.removeLast().through(line));
    }

    private void endSection() {
        if (!paragraphs.isEmpty()) {
            List<String> names = headings.stream().map(Heading::name).toList();
            sections.add(new Section(List.copyOf(paragraphs), names, headingsShown, page));
        }
        paragraphs.clear();
        headingsShown = 0;
        hasBody = false;
        inParagraph = false;
    }
}
