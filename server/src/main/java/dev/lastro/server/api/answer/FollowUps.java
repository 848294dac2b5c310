package dev.lastro.server.api.answer;

import dev.lastro.models.ChatModel;
import dev.lastro.models.ModelException;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.Conversation;
import dev.lastro.text.answer.Prompt;
import dev.lastro.text.answer.Vocabulary;
import dev.lastro.text.grounding.AskedQuestion;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Makes a follow-up question whole, so that it can be searched for. */
@Component
class FollowUps {

    /** The answer itself still needs most of the time. */
    private static final int SHARE_OF_DEADLINE = 3;

    private static final int LONGEST_REWRITE = 500;
    private static final Pattern FULL_STOP = Pattern.compile("[.!;]\\s");

    /**
     * A question that needs no conversation.
     *
     * @param degraded whether the chat model failed, so that it is only the person's last two turns
     */
    record Whole(AskedQuestion question, boolean degraded) {}

    private final AnswerGenerator generator;
    private final ChatCalls.Factory calls;
    private final ModelFaults faults;

    FollowUps(AnswerGenerator generator, ChatCalls.Factory calls, ModelFaults faults) {
        this.generator = generator;
        this.calls = calls;
        this.faults = faults;
    }

    Whole makeWhole(String question, Conversation conversation, Deadline deadline, Trace trace) {
        if (conversation.history().isEmpty()) {
            return new Whole(AskedQuestion.of(question), false);
        }
        List<String> earlier = conversation.userTurns();
        String stated = String.join("\n", earlier) + "\n" + question;
        AskedQuestion joined =
                new AskedQuestion(earlier.isEmpty() ? question : earlier.getLast() + "\n" + question, stated);
        ChatModel model = generator.model().orElse(null);
        if (model == null) {
            return new Whole(joined, false);
        }
        try {
            ChatModel.Completion reply = calls.within(deadline.share(SHARE_OF_DEADLINE), trace)
                    .complete("rewrite", model, Prompt.TO_REWRITE, Prompt.following(question, conversation));
            String rewritten =
                    Prompt.unescape(reply.text()).replaceAll("</?question>", "").strip();
            return new Whole(
                    reply.isUsable() && isRewriteOf(question, rewritten)
                            ? new AskedQuestion(rewritten, stated)
                            : joined,
                    !reply.isUsable());
        } catch (ModelException e) {
            faults.failed(e);
            return new Whole(joined, true);
        }
    }

    /** A weak model answers the question, or repeats an earlier one. Nothing has checked that text, so it must not be shown. */
    private static boolean isRewriteOf(String question, String rewritten) {
        Set<String> topics = Vocabulary.topics(question);
        return rewritten.length() <= question.length() + LONGEST_REWRITE
                && rewritten.endsWith("?")
                && FULL_STOP.matcher(rewritten).results().count()
                        <= FULL_STOP.matcher(question).results().count()
                && rewritten.lines().count() <= question.lines().count()
                && (topics.isEmpty() || !Collections.disjoint(topics, Vocabulary.subjects(rewritten)));
    }
}
