package dev.lastro.testing.provider;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What the provider's chat model says, and how it ends. */
public record ChatReply(@Nullable String content, @Nullable String refusal, String finishReason) {
    private static final Pattern WORD_START = Pattern.compile("(?=\\s)");

    public static ChatReply saying(String content) {
        return new ChatReply(content, null, "stop");
    }

    public static ChatReply cutOff(String content) {
        return new ChatReply(content, null, "length");
    }

    public static ChatReply refusing() {
        return new ChatReply(null, "I cannot help with that.", "stop");
    }

    /** The same as the chunks of a stream: a word each, then the reason for the end, then the usage. */
    List<ObjectNode> chunksFor(Call call) {
        List<ObjectNode> chunks = new ArrayList<>();
        WORD_START.splitAsStream(requireNonNullElse(content, "")).forEach(word -> chunks.add(chunk(word, null)));
        chunks.add(chunk(null, finishReason));
        chunks.add(to(call).retain("usage"));
        return chunks;
    }

    private ObjectNode chunk(@Nullable String text, @Nullable String reason) {
        ObjectNode chunk = JsonNodeFactory.instance.objectNode().put("object", "chat.completion.chunk");
        chunk.putArray("choices")
                .addObject()
                .put("finish_reason", reason)
                .putObject("delta")
                .put("content", text)
                .put("refusal", refusal);
        return chunk;
    }

    ObjectNode to(Call call) {
        ObjectNode reply = JsonNodeFactory.instance.objectNode().put("object", "chat.completion");
        ObjectNode choice =
                reply.putArray("choices").addObject().put("index", 0).put("finish_reason", finishReason);
        choice.putObject("message")
                .put("role", "assistant")
                .put("content", content)
                .put("refusal", refusal);
        reply.putObject("usage")
                .put("prompt_tokens", BagOfWords.tokens(call.inputs()))
                .put("completion_tokens", content == null ? 0 : BagOfWords.tokens(List.of(content)));
        return reply;
    }
}
