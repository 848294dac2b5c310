package dev.lastro.server.api.answer;

import dev.lastro.index.answer.AnswerLeases;
import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.answer.GeneratedAnswer;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.server.api.traces.CacheOutcome;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The stored answers by their keys, and the expiry of old answers and leases. */
@Component
class ExactCache implements PeriodicJob {

    private static final Duration BETWEEN_EXPIRIES = Duration.ofMinutes(1);

    private final CachedAnswers answers;
    private final AnswerLeases leases;
    private final CacheSettings settings;

    ExactCache(CachedAnswers answers, AnswerLeases leases, CacheSettings settings) {
        this.answers = answers;
        this.leases = leases;
        this.settings = settings;
    }

    Optional<AnswerOutcome> find(String key) {
        return answers.find(key, settings.ttl())
                .map(written -> new AnswerOutcome.Judged(written, CacheOutcome.EXACT, null));
    }

    void store(CachedAnswers.Entry entry, GeneratedAnswer written) {
        answers.store(entry, written);
    }

    @Override
    public Duration run() {
        leases.expire();
        return answers.expire(settings.ttl(), settings.maxCount()) ? Duration.ZERO : BETWEEN_EXPIRIES;
    }
}
