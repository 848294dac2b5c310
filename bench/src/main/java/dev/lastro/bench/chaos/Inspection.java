package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.FinalState;
import dev.lastro.bench.chaos.model.GeneratedText;
import dev.lastro.bench.chaos.model.Key;
import dev.lastro.bench.chaos.model.Workload;
import dev.lastro.client.model.DeadLetter;
import dev.lastro.client.model.DeadLetterFilter;
import dev.lastro.client.model.GenerationReply;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what a run left: states and letters from the API, and passages from the table, where none can hide. */
record Inspection(ChaosStack stack) {

    /** Whether Lastro says that it has nothing left to do. */
    boolean isIdle() {
        return stack.admin().status().lanes().values().stream()
                        .allMatch(lane -> Objects.equals(lane.depth(), 0L) && Objects.equals(lane.waiting(), 0L))
                && stack.collection().generations().stream().allMatch(generation -> generation.pending() == 0);
    }

    FinalState finalState() {
        Map<Key, Long> places = new HashMap<>();
        List<FinalState.Passage> passages = passages(places);
        return new FinalState(
                Workload.TENANTS.stream()
                        .flatMap(tenant -> documents(tenant, places))
                        .toList(),
                stack.collection().generations().stream()
                        .map(GenerationReply::generation)
                        .toList(),
                passages,
                stack.admin().deadLetters().list(DeadLetterFilter.ALL).stream()
                        .map(DeadLetter::toString)
                        .toList());
    }

    private Stream<FinalState.Document> documents(String tenant, Map<Key, Long> places) {
        return stack.as(tenant).collection(ChaosStack.COLLECTION).documents("").withPageSize(1_000).stream()
                .map(document -> {
                    Key key = new Key(tenant, document.id());
                    return new FinalState.Document(
                            key,
                            places.getOrDefault(key, document.version()),
                            document.state().label());
                });
    }

    /** Also notes the place that each document's metadata gives. */
    private List<FinalState.Passage> passages(Map<Key, Long> places) {
        try (Connection connection = stack.installation().database().connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("""
                        select p.generation_id, p.tenant, coalesce(d.id, 'no document'), p.text, d.metadata ->> 'place'
                        from passages p left join documents d on d.key = p.document_key where p.tenant <> '%s'
                        """.formatted(NoisyTenant.NAME))) {
            List<FinalState.Passage> passages = new ArrayList<>();
            while (row.next()) {
                Key key = new Key(row.getString(2), row.getString(3));
                Optional.ofNullable(row.getString(5)).ifPresent(place -> places.put(key, Long.valueOf(place)));
                passages.add(new FinalState.Passage(row.getInt(1), key, GeneratedText.marksIn(row.getString(4))));
            }
            return passages;
        } catch (SQLException e) {
            throw new IllegalStateException("Could not read the passages", e);
        }
    }
}
