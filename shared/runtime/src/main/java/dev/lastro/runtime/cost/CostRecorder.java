package dev.lastro.runtime.cost;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.Amount;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.cost.Account;
import dev.lastro.index.cost.Costs;
import dev.lastro.index.cost.Tokens;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.models.ModelException;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.job.PeriodicJob;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.stereotype.Component;

/** Prices the tokens that this process spends and saves, and adds them to the daily sums in the background. */
@Component
public class CostRecorder implements PeriodicJob {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    /** Each tenant of each collection multiplies the series, so later ones share a label. The sums keep all apart. */
    private static final int LABELLED_TENANTS = 100;

    private static final String OTHERS = "*";

    private final Map<Costs.Key, Amount> unwritten = new ConcurrentHashMap<>();
    private final Set<List<String>> labelled = ConcurrentHashMap.newKeySet();
    private final Lock writing = new ReentrantLock();
    private final Costs costs;
    private final Models models;
    private final MeterRegistry meters;
    private final Clock clock;

    CostRecorder(Costs costs, Models models, MeterRegistry meters, Clock clock) {
        this.costs = costs;
        this.models = models;
        this.meters = meters;
        this.clock = clock;
        for (Account.Kind kind : Account.Kind.values()) {
            models.names().forEach(model -> count(new Account(kind, OTHERS, OTHERS, model), Amount.ZERO));
        }
    }

    public Amount spent(Tokens tokens) {
        return new Amount(tokens.input(), tokens.output(), price(tokens), 0, BigDecimal.ZERO);
    }

    public Amount saved(Tokens tokens) {
        return new Amount(0, 0, BigDecimal.ZERO, tokens.input() + tokens.output(), price(tokens));
    }

    public void post(Account account, Amount amount) {
        if (amount.inputTokens() + amount.outputTokens() + amount.savedTokens() > 0) {
            unwritten.merge(new Costs.Key(today(), account), amount, Amount::plus);
            measure(account, amount);
        }
    }

    /** Posts what a write saved by keeping vectors. What it spent was posted when the model answered. */
    public void postReuse(CollectionView collection, StoredReceipt receipt) {
        String model = collection.active().model();
        post(
                Account.indexing(receipt.key().tenant(), collection.name(), model),
                saved(new Tokens(model, receipt.usage().savedTokens(), 0)));
    }

    public LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
    }

    @Override
    public Duration run() {
        write();
        return INTERVAL;
    }

    @Override
    public void finish() {
        write();
    }

    /** Returns once all that was posted before the call is in PostgreSQL. If that fails, it is kept for the next one. */
    public void write() {
        Map<Costs.Key, Amount> taken = new HashMap<>();
        writing.lock();
        try {
            for (Costs.Key key : List.copyOf(unwritten.keySet())) {
                taken.put(key, requireNonNull(unwritten.remove(key)));
            }
            if (!taken.isEmpty()) {
                costs.add(taken);
            }
        } catch (RuntimeException e) {
            taken.forEach((key, amount) -> unwritten.merge(key, amount, Amount::plus));
            throw e;
        } finally {
            writing.unlock();
        }
    }

    /** Tokens can be saved on a model that this process has no settings for. */
    private BigDecimal price(Tokens tokens) {
        try {
            return models.spec(tokens.model()).prices().cost(tokens.input(), tokens.output());
        } catch (ModelException e) {
            return BigDecimal.ZERO;
        }
    }

    private void measure(Account account, Amount amount) {
        List<String> owner = List.of(account.tenant(), account.collection());
        if (labelled.size() < LABELLED_TENANTS) {
            labelled.add(owner);
        }
        count(
                labelled.contains(owner) ? account : new Account(account.kind(), OTHERS, OTHERS, account.model()),
                amount);
    }

    private void count(Account account, Amount amount) {
        Tags tags = Tags.of("kind", account.kind().label())
                .and("tenant", account.tenant())
                .and("collection", account.collection())
                .and("model", account.model());
        meters.counter("lastro.tokens", tags.and("direction", "input")).increment((double) amount.inputTokens());
        meters.counter("lastro.tokens", tags.and("direction", "output")).increment((double) amount.outputTokens());
        meters.counter("lastro.cost", tags).increment(amount.cost().doubleValue());
        meters.counter("lastro.saved.tokens", tags).increment((double) amount.savedTokens());
        meters.counter("lastro.saved.cost", tags).increment(amount.savedCost().doubleValue());
    }
}
