package dev.lastro.index.collection;

import dev.lastro.client.model.GenerationState;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "generations")
class GenerationRow {

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private int id;

    @ManyToOne(optional = false)
    @SuppressWarnings("UnusedVariable") // Hibernate reads it.
    private @Nullable CollectionRow collection;

    private String model = "";
    private int maxTokens;
    private @Nullable String modelIdentity;
    private float @Nullable [] probe;
    private boolean built;
    private boolean dropping;

    @Column(insertable = false, updatable = false)
    private Instant createdAt = Instant.EPOCH;

    protected GenerationRow() {}

    GenerationRow(CollectionRow collection, GenerationSpec spec, boolean built) {
        this.collection = collection;
        this.model = spec.model();
        this.maxTokens = spec.maxTokens();
        this.built = built;
    }

    int id() {
        return id;
    }

    boolean built() {
        return built;
    }

    boolean dropping() {
        return dropping;
    }

    boolean bound() {
        return probe != null;
    }

    void bind(ModelSignature signature) {
        modelIdentity = signature.identity();
        probe = signature.probe();
    }

    void markBuilt() {
        built = true;
    }

    void markDropping() {
        dropping = true;
    }

    Generation view(GenerationState state) {
        ModelSignature signature =
                modelIdentity == null || probe == null ? null : new ModelSignature(modelIdentity, probe);
        return new Generation(id, new GenerationSpec(model, maxTokens), state, signature, createdAt);
    }
}
