package dev.lastro.text.grounding;

import dev.lastro.text.grounding.CitedPassage.Line;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some lines of the cited passages, few enough for an entailment model, which does best on a short text. */
record Premise(List<Line> lines) {

    private static final int CHARACTERS = 600;

    /** Up to this length, the lines beside the chosen ones are added: they say what "it" and "this" are. */
    private static final int WITH_NEIGHBOURS = 350;

    private static final int TITLE_CHARACTERS = 80;
    private static final int LIST_ITEMS = 12;
    private static final Pattern ENDS_A_SENTENCE = Pattern.compile("[.!?:。]$");

    private static final Comparator<Line> IN_ORDER =
            Comparator.<Line>comparingInt(line -> line.passage().number()).thenComparingInt(Line::index);

    /** The lines that between them have most of the words, the rare ones counting most. */
    static Premise covering(Set<String> words, List<CitedPassage> passages) {
        List<Line> all = linesOf(passages);
        Map<String, Double> missing = weights(words, all);
        Set<Line> chosen = new TreeSet<>(IN_ORDER);
        for (Line next = best(all, missing);
                next != null && length(chosen) + next.text().length() <= CHARACTERS;
                next = best(all, missing)) {
            chosen.add(next);
            missing.keySet().removeAll(next.subjects());
        }
        for (Line line : List.copyOf(chosen)) {
            List<Line> around = line.passage().lines();
            if (around.getFirst().text().length() <= TITLE_CHARACTERS) {
                chosen.add(around.getFirst());
            }
            leadIn(line).ifPresent(chosen::add);
            for (Line neighbour :
                    around.subList(Math.max(0, line.index() - 1), Math.min(around.size(), line.index() + 2))) {
                if (length(chosen) + neighbour.text().length() <= WITH_NEIGHBOURS) {
                    chosen.add(neighbour);
                }
            }
        }
        return new Premise(List.copyOf(chosen));
    }

    /** Under "These are not refundable:", an item says the opposite of what it says alone. */
    private static Optional<Line> leadIn(Line line) {
        return line
                .passage()
                .lines()
                .subList(Math.max(0, line.index() - LIST_ITEMS), line.index() + 1)
                .reversed()
                .stream()
                .dropWhile(earlier -> earlier.isItem()
                        || !ENDS_A_SENTENCE.matcher(earlier.text()).find())
                .findFirst()
                .filter(earlier -> earlier.text().endsWith(":"));
    }

    /** All of the passages in runs of adjacent lines, those with most of the words first. */
    static List<Premise> windows(Set<String> words, List<CitedPassage> passages) {
        List<Premise> windows = new ArrayList<>();
        for (CitedPassage passage : passages) {
            List<Line> window = new ArrayList<>();
            for (Line line : passage.lines()) {
                if (length(window) + line.text().length() > CHARACTERS) {
                    windows.add(new Premise(List.copyOf(window)));
                    window.clear();
                }
                window.add(line);
            }
            windows.add(new Premise(List.copyOf(window)));
        }
        Map<String, Double> weights = weights(words, linesOf(passages));
        return windows.stream()
                .filter(window -> !window.lines.isEmpty())
                .sorted(Comparator.comparingDouble(window -> -weight(window.subjects(), weights)))
                .toList();
    }

    /** Whether the passages are short enough to be one premise. */
    static boolean holdsAllOf(List<CitedPassage> passages) {
        return length(linesOf(passages)) <= CHARACTERS;
    }

    /** Only the line that has most of the words. */
    Premise narrowed(Set<String> words) {
        Line best = best(lines, weights(words, lines));
        return best == null
                ? this
                : new Premise(Stream.concat(leadIn(best).stream(), Stream.of(best))
                        .distinct()
                        .toList());
    }

    /** Each line ends in a stop, or a title would run into the sentence under it. */
    String text() {
        return lines.stream()
                .map(line -> ENDS_A_SENTENCE.matcher(line.text()).find() ? line.text() : line.text() + ".")
                .collect(Collectors.joining(" "));
    }

    Set<String> subjects() {
        return lines.stream().flatMap(line -> line.subjects().stream()).collect(Collectors.toSet());
    }

    /** The line with most of the words, and the next best if it is adjacent. With no such word, all the first passage's lines. */
    ClaimVerdict.Quote quote(Set<String> words) {
        Map<String, Double> missing = weights(words, lines);
        Line best = best(lines, missing);
        if (best == null) {
            CitedPassage passage = lines.getFirst().passage();
            return quote(lines.stream()
                    .filter(line -> line.passage().equals(passage))
                    .toList());
        }
        missing.keySet().removeAll(best.subjects());
        Line next = best(
                lines.stream()
                        .filter(line -> line.passage().equals(best.passage())
                                && line.index() > 0
                                && Math.abs(line.index() - best.index()) == 1)
                        .toList(),
                missing);
        return quote(Stream.concat(Stream.of(best), Stream.ofNullable(next))
                .sorted(IN_ORDER)
                .toList());
    }

    static List<Line> linesOf(List<CitedPassage> passages) {
        return passages.stream().flatMap(passage -> passage.lines().stream()).toList();
    }

    private static ClaimVerdict.Quote quote(List<Line> run) {
        CitedPassage passage = run.getFirst().passage();
        return new ClaimVerdict.Quote(
                passage.number(),
                passage.text()
                        .substring(run.getFirst().start(), run.getLast().end())
                        .strip());
    }

    /** Null if no line has any of the words. Of two that are as good, the earlier. */
    private static @Nullable Line best(List<Line> lines, Map<String, Double> weights) {
        return lines.stream()
                .filter(line -> weight(line.subjects(), weights) > 0)
                .max(Comparator.comparingDouble(line -> weight(line.subjects(), weights)))
                .orElse(null);
    }

    private static Map<String, Double> weights(Set<String> words, List<Line> lines) {
        Map<String, Double> weights = new HashMap<>();
        for (String word : words) {
            long having = lines.stream()
                    .filter(line -> line.subjects().contains(word))
                    .count();
            weights.put(word, Math.log1p((double) lines.size() / Math.max(1, having)));
        }
        return weights;
    }

    private static double weight(Set<String> subjects, Map<String, Double> weights) {
        return subjects.stream()
                .mapToDouble(word -> weights.getOrDefault(word, 0.0))
                .sum();
    }

    private static int length(Collection<Line> lines) {
        return lines.stream().mapToInt(line -> line.text().length()).sum();
    }
}
