package dev.lastro.models.openai;

import dev.lastro.models.ChatModel;
import dev.lastro.models.ChatModel.Completion.Ending;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSettings.TokenLimitField;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.remote.Endpoint;
import dev.lastro.models.remote.ModelCallGuard;
import dev.lastro.models.tokens.FileTokenizer;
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
    private static final int MAX_REPLY_BYTES = 1 << 20;

    /** Some servers leave a model's reasoning at the start of its text. */
    private static final Pattern REASONING = Pattern.compile("\\A\\s*<think>.*?(</think>|\\z)", Pattern.DOTALL);

    private final String name;
    private final ModelSpec.Chat spec;
    private final Tokenizer tokenizer;
    private final ModelCallGuard guard;
    private final Endpoint endpoint;

    public OpenAiChat(String name, ModelSpec.Chat spec, CircuitBreakerRegistry breakers, InstantSource clock) {
        this.name = name;
        this.spec = spec;
        this.tokenizer = spec.tokenizer() == null ? new OpenAiTokenizer() : FileTokenizer.read(name, spec.tokenizer());
        this.guard = new ModelCallGuard(name, spec.provider().concurrency(), breakers, clock);
        this.endpoint = new Endpoint(name, spec.provider(), "chat/completions", clock);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String identity() {
        ArrayNode parts = JsonNodeFactory.instance.arrayNode();
        return "openai-chat:"
                + parts.add(spec.provider().url()).add(spec.provider().model()).add(spec.temperature());
    }

    @Override
    public int countTokens(String text) {
        return tokenizer.count(text);
    }

    @Override
    public ChatModel.Completion complete(String instructions, String input, int maxTokens, Duration timeout) {
        ObjectNode request = request(instructions, input, maxTokens);
        return guard.interactive(() -> read(endpoint.post(request, timeout, MAX_REPLY_BYTES), instructions + input));
    }

    @Override
    public void close() {
        endpoint.close();
        tokenizer.close();
    }

    private ObjectNode request(String instructions, String input, int maxTokens) {
        ObjectNode request = JsonNodeFactory.instance
                .objectNode()
                .put("model", spec.provider().model());
        ArrayNode messages = request.putArray("messages");
        messages.addObject().put("role", "system").put("content", instructions);
        messages.addObject().put("role", "user").put("content", input);
        TokenLimitField field = spec.tokenLimitField();
        request.put(field.name().toLowerCase(Locale.ROOT), maxTokens);
        // The models that need the newer field refuse any temperature but their own.
        if (spec.temperature() != null) {
            request.put("temperature", spec.temperature());
        } else if (field == TokenLimitField.MAX_TOKENS) {
            request.put("temperature", 0);
        }
        return request;
    }

    private ChatModel.Completion read(JsonNode reply, String prompt) {
        JsonNode choice = reply.path("choices").path(0);
        JsonNode content = choice.path("message").path("content");
        if (!choice.path("message").isObject()
                || !(content.isString() || content.isNull() || content.isMissingNode())) {
            throw new ModelException(name, Kind.MALFORMED_REPLY, "the reply holds no message");
        }
        String written = content.isString() ? content.stringValue() : "";
        long inputTokens = reply.path("usage").path("prompt_tokens").asLong(0);
        long outputTokens = reply.path("usage").path("completion_tokens").asLong(0);
        return new ChatModel.Completion(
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
