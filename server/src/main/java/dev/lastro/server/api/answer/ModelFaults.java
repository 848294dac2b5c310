package dev.lastro.server.api.answer;

import dev.lastro.models.ChatModel;
import dev.lastro.models.ModelException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** A reply only says that it is degraded. This log tells a wrong key from a wrong address, once an outage. */
@Component
class ModelFaults {

    private static final Logger log = LoggerFactory.getLogger(ModelFaults.class);

    private final Map<String, String> lastFaults = new ConcurrentHashMap<>();

    void failed(ModelException failure) {
        if (failure.kind() != ModelException.Kind.CIRCUIT_OPEN && failure.kind() != ModelException.Kind.BUSY) {
            note(failure.model(), failure.kind().code(), failure.getMessage());
        }
    }

    void replied(String model, ChatModel.Completion reply) {
        if (reply.ending() == ChatModel.Completion.Ending.REFUSED || reply.isUsable()) {
            lastFaults.remove(model);
        } else {
            note(
                    model,
                    "unusable",
                    "Model %1$s: its reply was %2$s. Raise lastro.answers.reply-tokens; or, if it reasons first, lower lastro.models.%1$s.reasoning-effort"
                            .formatted(model, reply.text().isEmpty() ? "empty" : "cut off"));
        }
    }

    void recovered(String model) {
        lastFaults.remove(model);
    }

    private void note(String model, String fault, @Nullable String message) {
        if (!fault.equals(lastFaults.put(model, fault))) {
            log.warn("Answers are degraded. {}", message);
        }
    }
}
