package dev.lastro.consumer.indexing;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.gate.ModelGate;
import dev.lastro.consumer.gate.ModelGates;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.cost.Tokens;
import dev.lastro.index.passage.Passage;
import dev.lastro.index.passage.StoredVectors;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Urgency;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.runtime.Chunkers;
import dev.lastro.runtime.cost.CostRecorder;
import dev.lastro.text.chunking.Chunker;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Makes documents' passages for one generation, embedding only text that the tenant has no vector for. */
@Component
public class PassageMaker {

    public record Made(List<Passage> passages, IndexingUsage usage) {}

    /** Above this many bytes of vectors, a document's are staged in PostgreSQL and not held in memory. */
    private static final int MAX_HELD_BYTES = 512 * 1024;

    private final ModelGates models;
    private final DatabaseGate database;
    private final CollectionStore collections;
    private final StoredVectors storedVectors;
    private final UncommittedVectors uncommitted;
    private final PassageEmbedder embedder;
    private final VectorStaging staging;
    private final IndexingMetrics metrics;
    private final CostRecorder costRecorder;

    PassageMaker(
            ModelGates models,
            DatabaseGate database,
            CollectionStore collections,
            StoredVectors storedVectors,
            UncommittedVectors uncommitted,
            PassageEmbedder embedder,
            VectorStaging staging,
            IndexingMetrics metrics,
            CostRecorder costRecorder) {
        this.models = models;
        this.database = database;
        this.collections = collections;
        this.storedVectors = storedVectors;
        this.uncommitted = uncommitted;
        this.embedder = embedder;
        this.staging = staging;
        this.metrics = metrics;
        this.costRecorder = costRecorder;
    }

    /** Returns one result for each source, in order. No transaction is open while the model works. */
    public List<Made> make(CollectionView collection, Generation generation, List<Source> sources, Urgency urgency) {
        ModelGate gate = models.of(generation);
        ModelSignature signature = signatureOf(collection, generation);
        List<List<PassageText>> documents =
                metrics.time("chunk", () -> split(gate.model(), generation, signature, sources));
        Predicate<List<PassageText>> isLarge = texts -> texts.size() > gate.textsAtOnce()
                || (long) texts.size() * signature.dimensions() * Float.BYTES > MAX_HELD_BYTES;
        List<PassageText> pieces = documents.stream()
                .filter(isLarge.negate())
                .flatMap(List::stream)
                .toList();

        Map<UncommittedVectors.Key, float[]> vectors =
                metrics.time("reuse", () -> findStored(collection, generation, signature, pieces));
        Set<UncommittedVectors.Key> paidFor = new HashSet<>(vectors.keySet());
        vectors.putAll(metrics.time(
                "embed", () -> embed(collection, generation, PassageText.without(pieces, paidFor), urgency)));

        List<Made> made = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            Source source = sources.get(i);
            List<PassageText> texts = documents.get(i);
            made.add(
                    isLarge.test(texts)
                            ? makeStaged(
                                    new VectorStaging.Target(collection, generation, source.key(), texts),
                                    source,
                                    signature,
                                    urgency)
                            : assemble(generation.model(), source, texts, vectors, paidFor));
        }
        return made;
    }

    private Made makeStaged(VectorStaging.Target target, Source source, ModelSignature signature, Urgency urgency) {
        Set<UUID> reused = metrics.time("reuse", () -> staging.reuse(target, signature));
        return metrics.time("embed", () -> {
            staging.embed(target, urgency);
            Set<UncommittedVectors.Key> paidFor = target.texts().stream()
                    .map(PassageText::key)
                    .filter(key -> reused.contains(key.hash()))
                    .collect(Collectors.toCollection(HashSet::new));
            return assemble(target.generation().model(), source, target.texts(), Map.of(), paidFor);
        });
    }

    /**
     * The signature of the generation's model, which the first worker to reach that model records.
     *
     * @throws OutdatedException if it has just done so, since that changes the collection
     */
    public ModelSignature signatureOf(CollectionView collection, Generation generation) {
        if (generation.signature() != null) {
            return generation.signature();
        }
        ModelSignature answering = models.of(generation).freshSignature();
        database.call(() -> collections.bind(collection.name(), generation.id(), answering));
        throw new OutdatedException("Generation " + generation.id());
    }

    private static List<List<PassageText>> split(
            EmbeddingModel model, Generation generation, ModelSignature signature, List<Source> sources) {
        Chunker chunker = Chunkers.of(model, generation);
        return sources.stream()
                .map(source -> chunker.split(source.title(), source.text()).stream()
                        .map(chunk -> new PassageText(
                                chunk,
                                new UncommittedVectors.Key(
                                        generation.id(), source.key().tenant(), Passage.hash(signature, chunk))))
                        .toList())
                .toList();
    }

    private Map<UncommittedVectors.Key, float[]> findStored(
            CollectionView collection, Generation generation, ModelSignature signature, List<PassageText> pieces) {
        Map<String, Set<UUID>> byTenant = pieces.stream()
                .map(PassageText::key)
                .collect(Collectors.groupingBy(
                        UncommittedVectors.Key::tenant,
                        Collectors.mapping(UncommittedVectors.Key::hash, Collectors.toSet())));
        Map<UncommittedVectors.Key, float[]> found = new HashMap<>();
        byTenant.forEach((tenant, hashes) -> database.call(
                        () -> storedVectors.find(collection, signature, tenant, hashes))
                .forEach((hash, vector) ->
                        found.put(new UncommittedVectors.Key(generation.id(), tenant, hash), vector)));
        return found;
    }

    private Map<UncommittedVectors.Key, float[]> embed(
            CollectionView collection, Generation generation, List<PassageText> pieces, Urgency urgency) {
        Map<UncommittedVectors.Key, float[]> vectors = new HashMap<>();
        for (PassageText piece : pieces) {
            float[] earlier = uncommitted.find(piece.key());
            if (earlier != null) {
                vectors.put(piece.key(), earlier);
            }
        }
        for (List<PassageText> call : embedder.calls(generation, PassageText.without(pieces, vectors.keySet()))) {
            Map<UncommittedVectors.Key, float[]> embedded = embedder.embed(collection, generation, call, urgency);
            embedded.forEach(uncommitted::keep);
            vectors.putAll(embedded);
        }
        return vectors;
    }

    /** The first piece to use a new vector is charged for it, and adds it to {@code paidFor}. */
    private Made assemble(
            String model,
            Source source,
            List<PassageText> pieces,
            Map<UncommittedVectors.Key, float[]> vectors,
            Set<UncommittedVectors.Key> paidFor) {
        List<Passage> passages = new ArrayList<>();
        int embedded = 0;
        long tokens = 0;
        long saved = 0;
        for (PassageText piece : pieces) {
            passages.add(
                    new Passage(piece.chunk(), source.language(), piece.key().hash(), vectors.get(piece.key())));
            if (paidFor.add(piece.key())) {
                embedded++;
                tokens += piece.chunk().tokens();
            } else {
                saved += piece.chunk().tokens();
            }
        }
        BigDecimal cost = costRecorder.spent(new Tokens(model, tokens, 0)).cost();
        return new Made(
                passages,
                new IndexingUsage(passages.size(), embedded, passages.size() - embedded, tokens, saved, cost));
    }

    /** To be called once the passages are stored, where the next look-up will find their vectors. */
    public void committed(int generationId, DocumentKey key, Made made) {
        if (made.passages().stream().anyMatch(passage -> passage.vector() == null)) {
            staging.clear(key, generationId);
        } else {
            uncommitted.forget(generationId, key.tenant(), made.passages());
        }
        metrics.count(made.usage());
    }
}
