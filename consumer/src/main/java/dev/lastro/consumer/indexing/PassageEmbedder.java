package dev.lastro.consumer.indexing;

import dev.lastro.consumer.gate.ModelGates;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.cost.Account;
import dev.lastro.index.cost.Tokens;
import dev.lastro.models.Embeddings;
import dev.lastro.models.Urgency;
import dev.lastro.runtime.cost.CostRecorder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Makes one call to a generation's model, and records what it cost. */
@Component
class PassageEmbedder {

    private final ModelGates models;
    private final CostRecorder costRecorder;

    PassageEmbedder(ModelGates models, CostRecorder costRecorder) {
        this.models = models;
        this.costRecorder = costRecorder;
    }

    /** The texts, in as many parts as it takes calls. */
    List<List<PassageText>> calls(Generation generation, List<PassageText> texts) {
        return PassageText.inParts(texts, models.of(generation).textsAtOnce());
    }

    Map<UncommittedVectors.Key, float[]> embed(
            CollectionView collection, Generation generation, List<PassageText> texts, Urgency urgency) {
        Embeddings embeddings = models.of(generation)
                .embed(
                        generation,
                        texts.stream().map(text -> text.chunk().embeddedText()).toList(),
                        urgency,
                        texts.getFirst().key().tenant());
        charge(collection.name(), generation.model(), texts, embeddings.tokens());
        return IntStream.range(0, texts.size())
                .boxed()
                .collect(Collectors.toMap(i -> texts.get(i).key(), embeddings.vectors()::get));
    }

    /** A provider bills a request as a whole, whether or not a commit follows. Tenants share it by their text's size. */
    private void charge(String collection, String model, List<PassageText> texts, long billed) {
        Map<String, Long> sizes = texts.stream()
                .collect(Collectors.groupingBy(
                        text -> text.key().tenant(),
                        Collectors.summingLong(text -> text.chunk().tokens())));
        double perToken = (double) billed
                / Math.max(1, sizes.values().stream().mapToLong(Long::longValue).sum());
        sizes.forEach((tenant, size) -> costRecorder.post(
                Account.indexing(tenant, collection, model),
                costRecorder.spent(new Tokens(model, Math.round(size * perToken), 0))));
    }
}
