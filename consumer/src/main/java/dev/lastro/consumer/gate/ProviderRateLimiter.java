package dev.lastro.consumer.gate;

import dev.lastro.consumer.failure.FailureException;
import dev.lastro.index.fleet.ModelBudgets;
import dev.lastro.models.Admission;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Urgency;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the fleet's requests to one remote model within what its provider and its settings allow. */
final class ProviderRateLimiter {

    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final String model;
    private final ModelSpec.RateLimit limit;
    private final ModelBudgets budgets;
    private final DatabaseGate database;

    ProviderRateLimiter(String model, ModelSpec.RateLimit limit, ModelBudgets budgets, DatabaseGate database) {
        this.model = model;
        this.limit = limit;
        this.budgets = budgets;
        this.database = database;
    }

    Admission at(Urgency urgency) {
        return new Admission() {
            @Override
            public <T> T admit(int tokens, Supplier<T> request) {
                awaitTurn(tokens, urgency);
                return send(request);
            }
        };
    }

    /** Passes a provider's {@code Retry-After} on to the other workers, unless it only found the request too large. */
    private <T> T send(Supplier<T> request) {
        try {
            return request.get();
        } catch (ModelException e) {
            if (e.kind() != ModelException.Kind.REJECTED) {
                e.retryAfter().ifPresent(duration -> database.run(() -> budgets.hold(model, duration)));
            }
            throw e;
        }
    }

    /** Throws, as the provider would, while any worker has been told to keep away. */
    private void awaitTurn(int tokens, Urgency urgency) {
        refuseIfHeld();
        Duration byRequests = share(1, limit.requests());
        Duration byTokens = share(tokens, limit.tokens());
        Duration cost = byRequests.compareTo(byTokens) > 0 ? byRequests : byTokens;
        if (cost.isPositive()) {
            book(cost, urgency);
            refuseIfHeld();
        }
    }

    /** Only live work books ahead, so it never finds a line of bulk requests before it. */
    private void book(Duration cost, Urgency urgency) {
        try {
            if (urgency == Urgency.LIVE) {
                Thread.sleep(database.call(() -> budgets.reserve(model, cost)));
                return;
            }
            while (!database.call(() -> budgets.reserveIfFree(model, cost))) {
                Thread.sleep(database.call(() -> budgets.untilFree(model)));
            }
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        }
    }

    private void refuseIfHeld() {
        Duration left = database.call(() -> budgets.holdLeft(model));
        if (left.isPositive()) {
            throw new ModelException(
                    model,
                    ModelException.Kind.RATE_LIMITED,
                    "the provider asked for no requests for another "
                            + left.plusMillis(999).toSeconds() + " s");
        }
    }

    private static Duration share(int amount, @Nullable Integer perMinute) {
        return perMinute == null ? Duration.ZERO : MINUTE.multipliedBy(amount).dividedBy(perMinute);
    }
}
