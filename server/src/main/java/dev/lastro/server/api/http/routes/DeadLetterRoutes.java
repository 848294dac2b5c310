package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.DeadLetter;
import dev.lastro.client.model.DeadLetterFilter;
import dev.lastro.client.model.DeadLetterSelection;
import dev.lastro.client.model.Items;
import dev.lastro.client.model.Page;
import dev.lastro.client.model.Role;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.admin.DeadLetterService;
import dev.lastro.server.api.http.Requires;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/dead-letters")
@Tag(name = "Dead letters")
class DeadLetterRoutes {
    private final DeadLetterService letters;

    DeadLetterRoutes(DeadLetterService letters) {
        this.letters = letters;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "List dead letters, newest first")
    Page<DeadLetter> list(
            Caller caller,
            @ParameterObject DeadLetterFilter filter,
            @RequestParam(required = false) @Nullable Long cursor,
            @RequestParam(required = false) @Nullable Integer limit) {
        return letters.list(caller, filter, cursor, limit);
    }

    @GetMapping("/causes")
    @Requires(Role.OBSERVE)
    @Operation(summary = "Count dead letters by cause")
    Items<DeadLetter.Cause> causes(@ParameterObject DeadLetterFilter filter) {
        return letters.causes(filter);
    }

    @GetMapping("/{id}")
    @Requires(Role.OBSERVE)
    @Operation(summary = "A dead letter, with its attempts and what operators did with it")
    DeadLetter.Detail show(Caller caller, @PathVariable long id) {
        return letters.show(caller, id);
    }

    @GetMapping("/{id}/history")
    @Requires(Role.OBSERVE)
    @Operation(summary = "What happened to a letter, even after it was discarded or resolved")
    Items<DeadLetter.Event> history(@PathVariable long id) {
        return letters.history(id);
    }

    @GetMapping("/{id}/body")
    @Requires(Role.ADMIN)
    @Operation(summary = "Download the message as it was sent, unredacted. The download is recorded")
    ResponseEntity<byte[]> body(Caller caller, @PathVariable long id) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment()
                                .filename("letter-" + id + ".json")
                                .build()
                                .toString())
                .body(letters.body(caller, id));
    }

    @PostMapping("/replay")
    @Requires(Role.ADMIN)
    @Operation(summary = "Have the workers try dead letters again, as their lanes have room")
    DeadLetter.Count replay(Caller caller, @RequestBody DeadLetterSelection request) {
        return letters.replay(caller, request);
    }

    @PostMapping("/discard")
    @Requires(Role.ADMIN)
    @Operation(summary = "Delete dead letters for good")
    DeadLetter.Count discard(Caller caller, @RequestBody DeadLetterSelection request) {
        return letters.discard(caller, request);
    }
}
