package dev.lastro.models.openai;

import static java.util.Objects.requireNonNull;

import dev.lastro.models.ChatModel;
import dev.lastro.models.Completion;
import dev.lastro.models.Completion.Ending;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSettings;
import dev.lastro.models.ModelSettings.TokenLimitField;
import dev.lastro.models.remote.Endpoint;
import dev.lastro.models.remote.Guard;
import dev.lastro.models.tokens.Tokenizer;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A model behind {@code POST /chat/completions}. */
public final class OpenAiChat implements ChatModel, AutoCloseable {
    private static final int MOST_REPLY_BYTES = 1 << 20;

    /** Some servers leave a model's reasoning at the start of its text. */
    private static final Pattern REASONING = Pattern.compile("\\A\\s*<think>.*?(</think>|\\z)", Pattern.DOTALL);

    private final String name;
    private final ModelSettings settings;
    private final Tokenizer tokenizer;
    private final Guard guard;
    private final Endpoint endpoint;

    public OpenAiChat(String name, ModelSettings settings, CircuitBreakerRegistry breakers, InstantSource clock) {
        this.name = name;
        this.settings = settings;
        this.tokenizer =
                settings.tokenizer() == null ? new OpenAiTokenizer() : OpenAiEmbedding.tokenizer(name, settings);
        this.guard = new Guard(name, settings.concurrency(), breakers, clock);
        this.endpoint = new Endpoint(name, settings, "chat/completions", clock);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String identity() {
        ArrayNode parts = JsonNodeFactory.instance.arrayNode();
        return "openai-chat:" + parts.add(settings.url()).add(settings.model()).add(settings.temperature());
    }

    @Override
    public int countTokens(String text) {
        return tokenizer.count(text);
    }

    @Override
    public Completion complete(String instructions, String input, int mostTokens, Duration timeout) {
        ObjectNode request = request(instructions, input, mostTokens);
        return guard.interactive(() -> read(endpoint.post(request, timeout, MOST_REPLY_BYTES), instructions + input));
    }

    @Override
    public void close() {
        endpoint.close();
        tokenizer.close();
    }

    private ObjectNode request(String instructions, String input, int mostTokens) {
        ObjectNode request = JsonNodeFactory.instance.objectNode().put("model", requireNonNull(settings.model()));
        ArrayNode messages = request.putArray("messages");
        messages.addObject().put("role", "system").put("content", instructions);
        messages.addObject().put("role", "user").put("content", input);
        TokenLimitField field = settings.tokenLimit();
        request.put(field.name().toLowerCase(Locale.ROOT), mostTokens);
        // The models that need the newer field refuse any temperature but their own.
        if (settings.temperature() != null) {
            request.put("temperature", settings.temperature());
        } else if (field == TokenLimitField.MAX_TOKENS) {
            request.put("temperature", 0);
        }
        return request;
    }

    private Completion read(JsonNode reply, String prompt) {
        JsonNode choice = reply.path("choices").path(0);
        JsonNode content = choice.path("message").path("content");
        if (!choice.path("message").isObject()
                || !(content.isString() || content.isNull() || content.isMissingNode())) {
            throw new ModelException(name, Kind.MALFORMED_REPLY, "the reply holds no message");
        }
        String written = content.isString() ? content.stringValue() : "";
        long inputTokens = reply.path("usage").path("prompt_tokens").asLong(0);
        long outputTokens = reply.path("usage").path("completion_tokens").asLong(0);
        return new Completion(
                REASONING.matcher(written).replaceFirst("").strip(),
                ending(choice),
                inputTokens > 0 ? inputTokens : countTokens(prompt),
                outputTokens > 0 ? outputTokens : countTokens(written));
    }

    /** A reply that does not say that it ended well is not taken as complete. */
    private static Ending ending(JsonNode choice) {
        JsonNode refusal = choice.path("message").path("refusal");
        if (refusal.isString() && !refusal.stringValue().isEmpty()) {
            return Ending.REFUSED;
        }
        JsonNode reason = choice.path("finish_reason");
        return switch (reason.isString() ? reason.stringValue() : "") {
            case "stop", "eos" -> Ending.COMPLETE;
            case "content_filter", "tool_calls", "function_call" -> Ending.REFUSED;
            default -> Ending.CUT_OFF;
        };
    }
}
