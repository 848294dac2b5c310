package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.answer.SemanticThresholds;
import dev.lastro.index.collection.Generation;
import dev.lastro.protocol.Sha256;
import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.text.answer.Questions;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the answer to an earlier question that had the same evidence and differs only in its wording. */
@Component
class SemanticCache {
    record Probe(CachedAnswers.Wording wording, double threshold) {}

    private final CachedAnswers answers;
    private final SemanticThresholds thresholds;
    private final CacheSettings settings;

    SemanticCache(CachedAnswers answers, SemanticThresholds thresholds, CacheSettings settings) {
        this.answers = answers;
        this.thresholds = thresholds;
        this.settings = settings;
    }

    /** Empty unless the cache is on for the model that embedded the question. */
    Optional<Probe> probe(Evidence evidence, String context) {
        Generation generation = evidence.collection().active();
        float[] vector = evidence.found().vectorValues();
        if (vector == null) {
            return Optional.empty();
        }
        String sameVectors = Sha256.ofParts(context, Integer.toString(generation.id()));
        return thresholds
                .find(evidence.collection().id(), requireNonNull(generation.signature()))
                .map(threshold -> new Probe(
                        new CachedAnswers.Wording(
                                sameVectors, evidence.question().text(), vector),
                        threshold));
    }

    /** That a model found no answer to one wording says too little about another. */
    Optional<AnswerOutcome> find(Probe probe, Evidence evidence) {
        String passages = String.join("\n", evidence.texts());
        return answers.near(probe.wording(), settings.ttl()).stream()
                .filter(earlier -> earlier.cosine() >= probe.threshold()
                        && earlier.generated().answer() != null)
                .filter(earlier -> Questions.mayShareAnAnswer(
                        earlier.question(), probe.wording().question(), passages))
                .findFirst()
                .map(earlier ->
                        new AnswerOutcome.Judged(earlier.generated(), CacheOutcome.SEMANTIC, earlier.question()));
    }
}
