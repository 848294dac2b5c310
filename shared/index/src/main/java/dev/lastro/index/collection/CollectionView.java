package dev.lastro.index.collection;

import dev.lastro.client.model.GenerationState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A collection as it stood at one moment.
 *
 * @param searchCache how long the results of a search are reused; zero for not at all
 * @param catalogRevision 0 if it has never had a catalog
 * @param generations all that are kept current, oldest first
 */
public record CollectionView(
        int id,
        String name,
        CollectionSettings settings,
        Duration searchCache,
        int revision,
        int settingsRevision,
        int catalogRevision,
        List<Generation> generations) {

    /** The generation that the alias points to. */
    public Generation active() {
        return inState(GenerationState.ACTIVE).orElseThrow();
    }

    public List<Generation> inactive() {
        return generations.stream()
                .filter(generation -> generation.state() != GenerationState.ACTIVE)
                .toList();
    }

    public Optional<Generation> inState(GenerationState state) {
        return generations.stream()
                .filter(generation -> generation.state() == state)
                .findFirst();
    }

    public Optional<Generation> generation(int generationId) {
        return generations.stream()
                .filter(generation -> generation.id() == generationId)
                .findFirst();
    }
}
