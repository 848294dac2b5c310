package dev.lastro.text.answer;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/**
 * What comes with a question.
 *
 * @param history oldest first
 * @param instructions the asker's wishes for the answer; empty for none
 */
public record Conversation(List<Turn> history, String instructions) {

    public record Turn(boolean isUser, String content) {}

    public Conversation map(UnaryOperator<String> change) {
        return new Conversation(
                history.stream()
                        .map(turn -> new Turn(turn.isUser(), change.apply(turn.content())))
                        .toList(),
                change.apply(instructions));
    }

    /** With as many of the latest turns as fit. The person's last turn is kept in any case, since a follow-up leans on it. */
    public Conversation within(int budget, ToIntFunction<String> tokens) {
        Deque<Turn> kept = new ArrayDeque<>();
        int used = 0;
        for (Turn turn : history.reversed()) {
            used += tokens.applyAsInt(turn.content());
            if (used <= budget || (turn.isUser() && kept.stream().noneMatch(Turn::isUser))) {
                kept.addFirst(turn);
            }
        }
        return new Conversation(List.copyOf(kept), instructions);
    }

    public List<String> userTurns() {
        return history.stream().filter(Turn::isUser).map(Turn::content).toList();
    }
}
