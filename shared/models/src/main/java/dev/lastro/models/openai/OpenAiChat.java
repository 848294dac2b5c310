package dev.lastro.models.openai;

import dev.lastro.models.ChatModel;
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
import java.util.function.Consumer;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A model behind {@code POST /chat/completions}. */
public final class OpenAiChat implements ChatModel, AutoCloseable {
    private static final int MAX_REPLY_BYTES = 1 << 20;

    /** Each token of a stream comes in a JSON object of its own. */
    private static final int STREAM_BYTES_PER_TOKEN = 1024;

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
                + parts.add(spec.provider().url())
                        .add(spec.provider().model())
                        .add(spec.temperature())
                        .add(spec.reasoningEffort())
                        .add(spec.tokenLimitField().name());
    }

    @Override
    public int countTokens(String text) {
        return tokenizer.count(text);
    }

    @Override
    public ChatModel.Completion complete(String instructions, String input, int maxTokens, Duration timeout) {
        ObjectNode request = request(instructions, input, maxTokens);
        return guard.interactive(() -> {
            ChatReplyReader reply = new ChatReplyReader(name);
            reply.read(endpoint.post(request, timeout, MAX_REPLY_BYTES));
            return reply.completion(instructions + input, tokenizer);
        });
    }

    @Override
    public ChatModel.Completion stream(
            String instructions, String input, int maxTokens, Duration timeout, Consumer<String> listener) {
        if (!spec.streams()) {
            return complete(instructions, input, maxTokens, timeout);
        }
        ObjectNode request = request(instructions, input, maxTokens).put("stream", true);
        request.putObject("stream_options").put("include_usage", true);
        return guard.interactive(() -> {
            ChatReplyReader reply = new ChatReplyReader(name);
            endpoint.stream(request, timeout, MAX_REPLY_BYTES + (long) STREAM_BYTES_PER_TOKEN * maxTokens, chunk -> {
                if (reply.read(chunk)) {
                    listener.accept(reply.text());
                }
            });
            return reply.completion(instructions + input, tokenizer);
        });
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
        if (spec.reasoningEffort() != null) {
            request.put("reasoning_effort", spec.reasoningEffort());
        }
        return request;
    }
}
