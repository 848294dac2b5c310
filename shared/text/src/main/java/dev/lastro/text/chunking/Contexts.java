package dev.lastro.text.chunking;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the lines that go before a passage to tell the model where in one document it stands. */
final class Contexts {
    /** The title takes at most a quarter of the window and the headings an eighth, which leaves most to the text. */
    private static final int TITLE_SHARE = 4;

    private static final int HEADINGS_SHARE = 8;

    private final TokenCounter counter;
    private final String title;
    private final String shortTitle;

    Contexts(TokenCounter counter, String title) {
        this.counter = counter;
        this.title = title.strip();
        this.shortTitle = counter.shorten(this.title, counter.maxTokens() / TITLE_SHARE);
    }

    static String path(List<String> headings) {
        return String.join(" > ", headings);
    }

    /** For the first passage of a section, whose text has the innermost headings already. */
    String opening(Section section) {
        List<String> headings = section.headings();
        int above = headings.size() - section.headingsShown();
        boolean titleShown = headings.subList(above, headings.size()).stream().anyMatch(title::equalsIgnoreCase);
        return lines(titleShown ? "" : shortTitle, headings.subList(0, above));
    }

    String continuing(Section section) {
        return lines(shortTitle, section.headings());
    }

    private String lines(String titleLine, List<String> headings) {
        List<String> others = headings.stream()
                .filter(heading -> !heading.equalsIgnoreCase(title))
                .toList();
        String lines = Stream.of(titleLine, shortPath(others))
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
        return lines.isEmpty() ? "" : lines + "\n\n";
    }

    /** Drops the outer headings first, as the inner ones say more about the passage. */
    private String shortPath(List<String> headings) {
        int tokens = counter.maxTokens() / HEADINGS_SHARE;
        for (int outermost = 0; outermost < headings.size() - 1; outermost++) {
            String path = path(headings.subList(outermost, headings.size()));
            if (counter.count(path) <= tokens) {
                return path;
            }
        }
        return headings.isEmpty() ? "" : counter.shorten(headings.getLast(), tokens);
    }
}
