package dev.lastro.server.api.answer;

import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.search.Scope;
import dev.lastro.protocol.Sha256;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.Prompt;
import dev.lastro.text.answer.Questions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Reuses answers. The evidence is always retrieved afresh and is part of the key, so an answer stops matching when its
 * evidence changes or leaves the reader's scope, and outlives every other write.
 */
@Component
class AnswerCache {

    private final SingleFlight singleFlight = new SingleFlight();
    private final ExactCache exact;
    private final AnswerCacheWriter writer;
    private final SemanticCache semantic;
    private final LoadShedder shedder;
    private final CacheSettings settings;

    private record Lookup(CachedAnswers.Entry entry, Optional<AnswerOutcome> hit) {}

    AnswerCache(
            ExactCache exact,
            AnswerCacheWriter writer,
            SemanticCache semantic,
            LoadShedder shedder,
            CacheSettings settings) {
        this.exact = exact;
        this.writer = writer;
        this.semantic = semantic;
        this.shedder = shedder;
        this.settings = settings;
    }

    /**
     * A cached outcome, or else the one that {@code write} gives to the first of the requests that want it.
     *
     * @param shareCalls false while a breaker is not closed: the one call that it lets through may hang, and the other
     *     requests are better refused at once
     */
    public AnswerOutcome through(
            Evidence evidence,
            String generatorIdentity,
            boolean shareCalls,
            Deadline deadline,
            Trace trace,
            Runnable onMiss,
            Supplier<AnswerOutcome> write) {
        if (settings.ttl().isZero()) {
            onMiss.run();
            return write.get();
        }
        Lookup lookup = shedder.run(
                evidence.question().ticket(), () -> trace.time("cache", () -> lookUp(evidence, generatorIdentity)));
        if (lookup.hit().isPresent()) {
            return lookup.hit().get();
        }
        onMiss.run();
        CachedAnswers.Entry entry = lookup.entry();
        return shareCalls
                ? singleFlight.share(
                        entry.key(), deadline, trace, () -> writer.writeOnce(entry, evidence, deadline, write))
                : writer.keep(entry, evidence, deadline, write.get());
    }

    private Lookup lookUp(Evidence evidence, String generatorIdentity) {
        Scope scope = evidence.question().scope();
        String context = Sha256.ofParts(
                Integer.toString(evidence.collection().id()),
                scope.tenant(),
                hashOfSet(scope.groups()),
                hashOfSet(evidence.hashes()),
                Prompt.asking("", List.of(), evidence.conversation()),
                generatorIdentity);
        // In their order here, since a reader who waits for the same answer has been shown their numbers already.
        String key = Sha256.ofParts(
                context, Questions.normal(evidence.question().text()), String.join(" ", evidence.hashes()));
        Optional<AnswerOutcome> same = exact.find(key);
        Optional<SemanticCache.Probe> probe = same.isPresent() ? Optional.empty() : semantic.probe(evidence, context);
        Map<Long, Long> versions = new HashMap<>();
        evidence.passages()
                .forEach(passage ->
                        versions.put(passage.documentKey(), passage.hit().version()));
        return new Lookup(
                new CachedAnswers.Entry(
                        key,
                        evidence.collection().id(),
                        scope.tenant(),
                        versions,
                        probe.map(SemanticCache.Probe::wording).orElse(null)),
                same.or(() -> probe.flatMap(it -> semantic.find(it, evidence))));
    }

    private static String hashOfSet(List<String> items) {
        return Sha256.ofParts(items.stream().distinct().sorted().toArray(String[]::new));
    }
}
