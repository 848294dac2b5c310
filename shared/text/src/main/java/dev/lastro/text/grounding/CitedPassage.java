package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A passage as an answer's writer saw it, title included. It is split into sentences only if something cites it. */
final class CitedPassage {

    /** Text with no stops, or a long block of code, is read in parts of about this size. */
    private static final Pattern PART = Pattern.compile("\\S.{0,400}(?=\\s|\\z)|\\S{1,400}", Pattern.DOTALL);

    /**
     * One sentence, row or part.
     *
     * @param start with {@code end}, its place in the passage
     */
    record Line(
            CitedPassage passage, int index, int start, int end, String text, Set<String> subjects, boolean isItem) {}

    private static final Pattern STRUCK = Pattern.compile("~~[^~\\n]+~~");

    private final int number;
    private final String text;
    private final String unstruck;
    private @Nullable List<Line> lines;

    CitedPassage(int number, String text) {
        this.number = number;
        this.text = text;
        this.unstruck = STRUCK.matcher(text).replaceAll(" ");
    }

    int number() {
        return number;
    }

    String text() {
        return text;
    }

    /** Less what is struck out in it. */
    String unstruck() {
        return unstruck;
    }

    List<Line> lines() {
        if (lines == null) {
            lines = split();
        }
        return lines;
    }

    private List<Line> split() {
        List<Line> split = new ArrayList<>();
        for (Statement statement : MarkdownStatements.in(text)) {
            PART.matcher(statement.text())
                    .results()
                    .forEach(part -> split.add(new Line(
                            this,
                            split.size(),
                            statement.start(),
                            statement.end(),
                            part.group(),
                            Vocabulary.subjects(part.group()),
                            statement.kind() == Statement.Kind.ITEM)));
        }
        return List.copyOf(split);
    }
}
