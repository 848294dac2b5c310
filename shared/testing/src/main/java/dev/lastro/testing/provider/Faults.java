package dev.lastro.testing.provider;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Everything that is wrong with the provider. A new one has nothing wrong. */
final class Faults {
    /** Every input contains the empty marker. */
    final Map<String, ProviderFault> failuresByMarker = new ConcurrentHashMap<>();

    volatile Duration delay = Duration.ZERO;
    volatile CountDownLatch hang = new CountDownLatch(0);
    volatile String hangMarker = "";
    volatile CountDownLatch stall = new CountDownLatch(0);
    volatile @Nullable String pauseAt;
    final CountDownLatch pause = new CountDownLatch(1);
    volatile int maxCalls = Integer.MAX_VALUE;
    volatile int maxInputs = Integer.MAX_VALUE;
    volatile int maxTokens = Integer.MAX_VALUE;
    volatile MalformedReply mangling = MalformedReply.NONE;
    volatile boolean anotherModel;
    volatile boolean refusesDocuments;
    volatile BooleanSupplier unlucky = () -> false;

    Optional<ProviderFault> failureFor(Call call) {
        if (call.inFlight() > maxCalls) {
            return Optional.of(ProviderFault.rateLimited(Duration.ofSeconds(1)));
        }
        if (unlucky.getAsBoolean()) {
            return Optional.of(ProviderFault.status(500));
        }
        if (refusesDocuments && call.request().has("documents")) {
            return Optional.of(ProviderFault.status(422));
        }
        List<String> inputs = call.inputs();
        for (Map.Entry<String, ProviderFault> marked : failuresByMarker.entrySet()) {
            if (inputs.stream().anyMatch(input -> input.contains(marked.getKey()))) {
                return Optional.of(marked.getValue());
            }
        }
        if (inputs.isEmpty() || inputs.stream().anyMatch(String::isBlank)) {
            return Optional.of(ProviderFault.error(400, "invalid_request_error", "An input is empty."));
        }
        if (inputs.size() > maxInputs) {
            return Optional.of(ProviderFault.error(400, "invalid_request_error", "There are too many inputs."));
        }
        if (BagOfWords.tokens(inputs) > maxTokens) {
            return Optional.of(ProviderFault.error(400, "max_tokens_per_request", "There are too many tokens."));
        }
        return Optional.empty();
    }
}
