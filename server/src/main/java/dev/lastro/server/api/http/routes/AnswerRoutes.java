package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.VerifyReply;
import dev.lastro.client.model.VerifyRequest;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.answer.AnswerService;
import dev.lastro.server.api.answer.VerifyService;
import dev.lastro.server.api.http.EventStream;
import dev.lastro.server.api.http.ReplySender;
import dev.lastro.server.api.http.Requires;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
class AnswerRoutes {

    private final AnswerService answers;
    private final VerifyService verifications;
    private final ReplySender sender;
    private final JsonMapper json;

    AnswerRoutes(AnswerService answers, VerifyService verifications, ReplySender sender, JsonMapper json) {
        this.answers = answers;
        this.verifications = verifications;
        this.sender = sender;
        this.json = json;
    }

    @PostMapping("/v1/collections/{collection}/answers")
    @Requires(Role.READ)
    @Operation(
            summary = "Answer a question from cited passages, or say why not",
            description =
                    "With `Accept: text/event-stream`, the events are `evidence`, a `claim` for each verified statement, and `done` with this reply.",
            tags = "Answers")
    @Nullable
    AnswerReply answer(
            Caller caller,
            @PathVariable String collection,
            @RequestBody AnswerRequest request,
            HttpServletRequest http,
            HttpServletResponse response) {
        if (!EventStream.isAcceptedBy(http)) {
            return answers.answer(caller, collection, request, null);
        }
        new EventStream(response, sender, json).serve(events -> answers.answer(caller, collection, request, events));
        return null;
    }

    @PostMapping("/v1/verify")
    @Requires(value = Role.READ, withoutDatabase = true)
    @Operation(summary = "Check an answer of your own against its passages", tags = "Answers")
    VerifyReply verify(Caller caller, @RequestBody VerifyRequest request) {
        return verifications.verify(caller, request);
    }
}
