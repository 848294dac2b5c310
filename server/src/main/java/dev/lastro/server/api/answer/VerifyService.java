package dev.lastro.server.api.answer;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.VerifyReply;
import dev.lastro.client.model.VerifyRequest;
import dev.lastro.index.collection.Redaction;
import dev.lastro.models.ModelException;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.server.api.search.QueryValidator;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.shedding.Ticket;
import dev.lastro.server.api.traces.Tracer;
import dev.lastro.text.cleaning.Cleaner;
import dev.lastro.text.grounding.AnswerCheck;
import dev.lastro.text.grounding.AskedQuestion;
import dev.lastro.text.grounding.CheckedAnswer;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Service;

/** Gives the verdict that an answer of Lastro's would get to one that the caller wrote. It stores no text. */
@Service
public class VerifyService {

    private static final int MAX_PASSAGES = 50;
    private static final int MAX_PASSAGE_CHARACTERS = 100_000;
    private static final int MAX_ANSWER_CHARACTERS = 10_000;

    private final QueryValidator queries;
    private final ConfiguredVerifier verifier;
    private final ChatCalls.Factory calls;
    private final ModelFaults faults;
    private final LoadShedder shedder;
    private final Tracer tracer;
    private final Clock clock;

    VerifyService(
            QueryValidator queries,
            ConfiguredVerifier verifier,
            ChatCalls.Factory calls,
            ModelFaults faults,
            LoadShedder shedder,
            Tracer tracer,
            Clock clock) {
        this.queries = queries;
        this.verifier = verifier;
        this.calls = calls;
        this.faults = faults;
        this.shedder = shedder;
        this.tracer = tracer;
        this.clock = clock;
    }

    public VerifyReply verify(Caller caller, VerifyRequest request) {
        caller.require(Role.READ);
        String question = request.question() == null || request.question().isBlank()
                ? ""
                : queries.text("question", request.question());
        List<String> passages = passages(request);
        String answer = answer(request);
        Ticket ticket = Priority.ANSWER.of(caller);
        shedder.check(ticket);
        return tracer.trace("verify", caller.tenantIfAny(), trace -> {
            Deadline deadline = Deadline.toReplyWithin(calls.settings().timeout(), clock);
            try {
                AnswerCheck check = verifier.check(
                        AskedQuestion.of(question),
                        passages,
                        calls.within(deadline, trace),
                        Redaction.EVERYTHING::apply);
                if (shedder.run(ticket, () -> trace.time("check", () -> check.applyRules(answer)))
                        .isEmpty()) {
                    throw tooManyStatements();
                }
                CheckedAnswer checked =
                        trace.time("check", () -> check.check(answer)).orElseThrow();
                return new VerifyReply(
                        checked.supported(),
                        checked.claims().stream().map(Claims::of).toList(),
                        trace.usage(),
                        Tracer.currentId());
            } catch (ModelException e) {
                faults.failed(e);
                throw refusal(e);
            }
        });
    }

    private static List<String> passages(VerifyRequest request) {
        List<String> passages = Validation.required("passages", request.passages());
        Validation.atMost("passages", passages.size(), "items", MAX_PASSAGES);
        Validation.atMost(
                "passages",
                passages.stream().mapToInt(Conversations::characters).sum(),
                "characters",
                MAX_PASSAGE_CHARACTERS);
        if (passages.stream().allMatch(String::isBlank)) {
            throw ApiException.invalid("\"passages\" must have some text");
        }
        return passages.stream().map(Cleaner::clean).toList();
    }

    private static String answer(VerifyRequest request) {
        String given = Validation.required("answer", request.answer());
        Validation.atMost("answer", Conversations.characters(given), "characters", MAX_ANSWER_CHARACTERS);
        String answer = Cleaner.clean(given).strip();
        if (answer.isEmpty()) {
            throw ApiException.invalid("\"answer\" must not be blank");
        }
        return answer;
    }

    private static ApiException tooManyStatements() {
        return ApiException.tooLarge(
                "\"answer\" has over " + AnswerCheck.MAX_STATEMENTS + " statements; send it in parts");
    }

    private static ApiException refusal(ModelException failure) {
        return switch (failure.kind()) {
            case BUSY ->
                ApiException.unavailable(ErrorCode.OVERLOADED, "The verifier has too much to do; try again shortly");
            case TIMEOUT ->
                ApiException.unavailable(
                        ErrorCode.TIMEOUT, "The verifier did not finish in time; try again, or send a shorter answer");
            case DOWNLOADING ->
                ApiException.unavailable(ErrorCode.MODEL_UNAVAILABLE, String.valueOf(failure.getMessage()));
            case REJECTED -> ApiException.tooLarge("The verifier refused the text; send fewer or shorter passages");
            default ->
                ApiException.unavailable(
                        ErrorCode.MODEL_UNAVAILABLE, "The verifier is unavailable; the API's log says why");
        };
    }
}
