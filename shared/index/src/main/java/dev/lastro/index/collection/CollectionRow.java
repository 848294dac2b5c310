package dev.lastro.index.collection;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.GenerationState;
import dev.lastro.index.database.ConflictException;
import dev.lastro.text.redaction.PersonalData;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "collections")
class CollectionRow {

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private int id;

    private String name = "";
    private String language = CollectionSettings.AUTO;
    private @Nullable Integer activeGenerationId;
    private @Nullable Integer previousGenerationId;
    private int searchCacheSeconds;
    private int revision;
    private int settingsRevision;
    private int catalogRevision;
    private String[] redactedKinds = {};
    private String[] exemptFields = {};
    private String[] allowedValues = {};
    private boolean strictRedaction;
    private boolean notes;

    @SuppressWarnings("unused") // Queries read it.
    private @Nullable String deletedName;

    @OneToMany(mappedBy = "collection")
    private Set<GenerationRow> generations = new HashSet<>();

    protected CollectionRow() {}

    CollectionRow(String name, CollectionSettings settings) {
        this.name = name;
        configure(settings);
    }

    void configure(CollectionSettings settings) {
        language = settings.language();
        redactedKinds =
                settings.redaction().kinds().stream().map(PersonalData::label).toArray(String[]::new);
        exemptFields = settings.redaction().exempt().toArray(String[]::new);
        allowedValues = settings.redaction().allowance().values().toArray(String[]::new);
        strictRedaction = settings.redaction().allowance().strict();
        notes = settings.notes();
        settingsRevision++;
    }

    void raiseCatalogRevision() {
        catalogRevision++;
        revision++;
    }

    void cacheSearches(int seconds) {
        searchCacheSeconds = seconds;
    }

    void add(GenerationRow generation) {
        generations.add(generation);
    }

    /** Moves the alias; the generation that it leaves becomes the previous one. */
    void activate(int generationId) {
        previousGenerationId = activeGenerationId;
        activeGenerationId = generationId;
    }

    void drop(int generationId) {
        generation(generationId).markDropping();
        if (Objects.equals(previousGenerationId, generationId)) {
            previousGenerationId = null;
        }
    }

    /** It takes a name that no collection can have, and leaves its own free. */
    void delete() {
        deletedName = name;
        name = "deleted " + id;
        generations.forEach(GenerationRow::markDropping);
        activeGenerationId = null;
        previousGenerationId = null;
        revision++;
    }

    void raiseRevision() {
        revision++;
    }

    GenerationRow generation(int generationId) {
        return generations.stream()
                .filter(generation -> generation.id() == generationId && !generation.dropping())
                .findFirst()
                .orElseThrow(() -> new ConflictException(
                        ErrorCode.UNKNOWN_GENERATION, "Collection " + name + " has no generation " + generationId));
    }

    CollectionView view() {
        List<Generation> kept = generations.stream()
                .filter(generation -> !generation.dropping())
                .sorted(Comparator.comparingInt(GenerationRow::id))
                .map(generation -> generation.view(stateOf(generation)))
                .toList();
        return new CollectionView(
                id,
                name,
                settings(),
                Duration.ofSeconds(searchCacheSeconds),
                revision,
                settingsRevision,
                catalogRevision,
                kept);
    }

    private CollectionSettings settings() {
        return new CollectionSettings(
                language, Redaction.of(redactedKinds, exemptFields, allowedValues, strictRedaction), notes);
    }

    private GenerationState stateOf(GenerationRow generation) {
        if (Objects.equals(activeGenerationId, generation.id())) {
            return GenerationState.ACTIVE;
        }
        if (Objects.equals(previousGenerationId, generation.id())) {
            return GenerationState.PREVIOUS;
        }
        return generation.built() ? GenerationState.READY : GenerationState.BUILDING;
    }
}
