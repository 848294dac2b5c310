package dev.lastro.models.openai;

import dev.lastro.models.ChatModel;
import dev.lastro.models.ChatModel.Completion.Ending;
import dev.lastro.models.ModelException;
import dev.lastro.models.tokens.Tokenizer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Puts a chat model's reply together, from one whole message or from the chunks of a stream. */
final class ChatReplyReader {

    private static final String THINKING_STARTS = "<think>";
    private static final String THINKING_ENDS = "</think>";

    private final String model;
    private final StringBuilder written = new StringBuilder();
    private boolean hasMessage;
    private boolean isStream;
    private boolean refused;
    private String finishReason = "";
    private long inputTokens;
    private long outputTokens;

    ChatReplyReader(String model) {
        this.model = model;
    }

    /** Returns whether it added any text. */
    synchronized boolean read(JsonNode reply) {
        JsonNode choice = reply.path("choices").path(0);
        JsonNode message = choice.path(choice.has("delta") ? "delta" : "message");
        String text = textOf(message.path("content"));
        written.append(text);
        hasMessage |= message.isObject();
        isStream |= choice.has("delta");
        refused |= !message.path("refusal").stringValueOpt().orElse("").isEmpty();
        finishReason = choice.path("finish_reason").stringValueOpt().orElse(finishReason);
        inputTokens =
                Math.max(inputTokens, reply.path("usage").path("prompt_tokens").asLong(0));
        outputTokens = Math.max(
                outputTokens, reply.path("usage").path("completion_tokens").asLong(0));
        return !text.isEmpty();
    }

    /** Without the reasoning that some servers leave in it. Where the chat template opens the tag, only its end is there. */
    synchronized String text() {
        int end = written.indexOf(THINKING_ENDS);
        String text =
                written.substring(end < 0 ? 0 : end + THINKING_ENDS.length()).stripLeading();
        return text.startsWith(THINKING_STARTS) ? "" : text;
    }

    synchronized ChatModel.Completion completion(String prompt, Tokenizer tokenizer) {
        if (!hasMessage) {
            throw malformed();
        }
        if (isStream && finishReason.isEmpty()) {
            throw new ModelException(model, ModelException.Kind.SERVER_ERROR, "the stream ended in mid-reply");
        }
        return new ChatModel.Completion(
                text().strip(),
                ending(),
                inputTokens > 0 ? inputTokens : tokenizer.count(prompt),
                outputTokens > 0 ? outputTokens : tokenizer.count(written.toString()));
    }

    /** Mistral's reasoning models give a list of parts, of which only some are text. */
    private String textOf(JsonNode content) {
        if (content.isArray()) {
            return content.valueStream()
                    .filter(part ->
                            part.path("type").stringValueOpt().orElse("").equals("text"))
                    .map(part -> part.path("text").stringValueOpt().orElseThrow(this::malformed))
                    .collect(Collectors.joining());
        }
        return content.isNull() || content.isMissingNode()
                ? ""
                : content.stringValueOpt().orElseThrow(this::malformed);
    }

    /** A reply that does not say that it ended well is not taken as complete. */
    private Ending ending() {
        if (refused) {
            return Ending.REFUSED;
        }
        return switch (finishReason) {
            case "stop", "eos" -> Ending.COMPLETE;
            case "content_filter", "tool_calls", "function_call" -> Ending.REFUSED;
            default -> Ending.CUT_OFF;
        };
    }

    private ModelException malformed() {
        return new ModelException(model, ModelException.Kind.MALFORMED_REPLY, "the reply holds no message");
    }
}
