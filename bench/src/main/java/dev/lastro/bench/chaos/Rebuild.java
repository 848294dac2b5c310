package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Event;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.CollectionAdminClient;
import dev.lastro.client.LastroException;
import dev.lastro.client.model.GenerationReply;
import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.RebuildRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** An operator who rebuilds with the second model and switches to it, trying again whenever a fault is in the way. */
record Rebuild(ChaosStack stack, History history) {

    /** Workers rebuild only while their lanes have no backlog, so it has to outlast every round of a soak. */
    private static final Duration TIMEOUT = Duration.ofHours(1);

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(400);

    String run() {
        long began = history.now();
        AtomicInteger active = new AtomicInteger();
        Waiting.until("the rebuild and the switch", TIMEOUT, () -> {
            try {
                advance().ifPresent(active::set);
            } catch (LastroException e) {
                // A fault is in the way.
            }
            Waiting.pause(BETWEEN_TRIES);
            return active.get() > 0;
        });
        history.add(new Event.Switched(began, history.now(), active.get()));
        Run.await(
                "hits from the new generation",
                () -> history.searchesWithHits().anyMatch(search -> search.generation() == active.get()));
        return "searches read generation " + active;
    }

    /**
     * Takes the next step from the state that it finds, since a request without a reply may have taken effect. Returns
     * the new generation once it is active.
     */
    private Optional<Integer> advance() {
        CollectionAdminClient collection = stack.collection();
        GenerationReply second = collection.generations().stream()
                .filter(generation -> generation.model().equals(Providers.SECOND_MODEL))
                .findFirst()
                .orElse(null);
        if (second == null) {
            collection.rebuild(RebuildRequest.LIKE_ACTIVE.withModel(Providers.SECOND_MODEL));
        } else if (second.state() == GenerationState.READY) {
            collection.switchTo(second.generation(), false);
        }
        return Optional.ofNullable(second)
                .filter(generation -> generation.state() == GenerationState.ACTIVE)
                .map(GenerationReply::generation);
    }
}
