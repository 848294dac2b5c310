package dev.lastro.bench.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.lastro.bench.chaos.model.Event;
import dev.lastro.bench.chaos.model.FinalState;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.chaos.model.Violation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Tells of a run on standard output, and writes its history to a file. */
record ChaosReport(History history) {

    private static final int EXAMPLES = 5;

    void say(String line) {
        System.out.printf("%4d s  %s%n", TimeUnit.MICROSECONDS.toSeconds(history.now()), line);
    }

    void conclude(FinalState finalState, List<Violation> violations) {
        say("Writes: " + history.all(Event.Sent.class).count() + " sent, "
                + history.accepted().count() + " accepted " + tally(history.all(Event.Sent.class), Event.Sent::ack));
        say("Searches: " + history.all(Event.Searched.class).count() + " answered, "
                + history.searchesWithHits().count() + " with hits; unanswered "
                + tally(
                        history.all(Event.Unanswered.class).filter(Event.Unanswered::excused),
                        Event.Unanswered::reply));
        say("Left: documents " + tally(finalState.documents().stream(), FinalState.Document::state)
                + ", passages by generation " + tally(finalState.passages().stream(), FinalState.Passage::generation)
                + ", "
                + finalState.deadLetters().size() + " dead letters");
        violations.stream()
                .collect(groupingBy(Violation::rule, TreeMap::new, toList()))
                .forEach((rule, found) -> {
                    say(rule + ", " + found.size() + " times:");
                    found.stream().limit(EXAMPLES).forEach(violation -> say("  " + violation.detail()));
                });
        say(violations.isEmpty() ? "Passed" : "FAILED");
    }

    /** One JSON object a line, in the order in which the events began. */
    void saveHistory(Path folder) {
        List<String> lines = history.events().stream()
                .sorted(Comparator.comparingLong(Event::began))
                .map(event -> JsonMapper.shared()
                        .writeValueAsString(Map.of(event.getClass().getSimpleName(), event)))
                .toList();
        try {
            Files.write(folder.resolve("history.jsonl"), lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> Map<String, Long> tally(Stream<T> items, Function<T, Object> label) {
        return items.collect(groupingBy(label.andThen(String::valueOf), TreeMap::new, counting()));
    }
}
