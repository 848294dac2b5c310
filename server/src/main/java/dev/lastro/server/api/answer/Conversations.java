package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.AnswerRequest;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.server.api.search.QueryValidator;
import dev.lastro.text.answer.Conversation;
import dev.lastro.text.cleaning.Cleaner;
import java.util.List;
import java.util.stream.IntStream;

/** The one way in for a question's history and instructions. */
final class Conversations {

    private static final int MAX_TURNS = 40;
    private static final int MAX_HISTORY_CHARACTERS = 32_000;
    private static final int MAX_INSTRUCTION_CHARACTERS = 2_000;

    private Conversations() {}

    /** A turn of the user's has the limit of a question, which it once was. */
    static Conversation of(AnswerRequest request, QueryValidator queries) {
        List<AnswerRequest.Turn> history = requireNonNullElse(request.history(), List.of());
        Validation.atMost("history", history.size(), "turns", MAX_TURNS);
        Validation.atMost(
                "history",
                history.stream()
                        .mapToInt(turn -> characters(requireNonNullElse(turn.content(), "")))
                        .sum(),
                "characters",
                MAX_HISTORY_CHARACTERS);
        String instructions = requireNonNullElse(request.instructions(), "");
        Validation.atMost("instructions", characters(instructions), "characters", MAX_INSTRUCTION_CHARACTERS);
        return new Conversation(
                IntStream.range(0, history.size())
                        .mapToObj(i -> turn("history[" + i + "]", history.get(i), queries))
                        .toList(),
                Cleaner.clean(instructions).strip());
    }

    static int characters(String text) {
        return text.codePointCount(0, text.length());
    }

    private static Conversation.Turn turn(String field, AnswerRequest.Turn turn, QueryValidator queries) {
        String content = Validation.required(field + ".content", turn.content());
        return switch (Validation.required(field + ".role", turn.role())) {
            case "user" -> new Conversation.Turn(true, queries.text(field + ".content", content));
            case "assistant" ->
                new Conversation.Turn(false, Cleaner.clean(content).strip());
            default -> throw ApiException.invalid("\"" + field + ".role\" must be user or assistant");
        };
    }
}
