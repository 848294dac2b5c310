package dev.lastro.server.api.http.routes;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.AliasReply;
import dev.lastro.client.model.AliasRequest;
import dev.lastro.client.model.GenerationReply;
import dev.lastro.client.model.GoldenRequest;
import dev.lastro.client.model.GoldenSet;
import dev.lastro.client.model.Items;
import dev.lastro.client.model.RebuildReply;
import dev.lastro.client.model.RebuildRequest;
import dev.lastro.client.model.Role;
import dev.lastro.server.api.admin.GenerationService;
import dev.lastro.server.api.admin.GoldenService;
import dev.lastro.server.api.http.Requires;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Generations")
class GenerationRoutes {
    private final GenerationService generations;
    private final GoldenService golden;

    GenerationRoutes(GenerationService generations, GoldenService golden) {
        this.generations = generations;
        this.golden = golden;
    }

    @PostMapping("/generations")
    @Requires(Role.ADMIN)
    @Operation(summary = "Start a new generation from the stored text, or only estimate it")
    ResponseEntity<RebuildReply> rebuild(
            @PathVariable String collection, @RequestBody(required = false) @Nullable RebuildRequest request) {
        RebuildReply reply = generations.rebuild(collection, requireNonNullElse(request, RebuildRequest.LIKE_ACTIVE));
        return ResponseEntity.status(reply.generation() == null ? HttpStatus.OK : HttpStatus.ACCEPTED)
                .body(reply);
    }

    @GetMapping("/generations")
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the generations with their progress")
    Items<GenerationReply> list(@PathVariable String collection) {
        return generations.list(collection);
    }

    @DeleteMapping("/generations/{generation}")
    @Requires(Role.ADMIN)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Cancel a rebuild, or drop a generation that is no longer needed")
    void drop(@PathVariable String collection, @PathVariable int generation) {
        generations.drop(collection, generation);
    }

    @PutMapping("/alias")
    @Requires(Role.ADMIN)
    @Operation(summary = "Switch searches to a generation. Force overrides the quality gate, and nothing else")
    AliasReply switchTo(@PathVariable String collection, @RequestBody AliasRequest request) {
        return generations.switchTo(collection, request);
    }

    @GetMapping("/golden")
    @Requires(Role.OBSERVE)
    @Operation(summary = "The questions that the quality gate asks")
    GoldenSet golden(@PathVariable String collection) {
        return golden.get(collection);
    }

    @PutMapping("/golden")
    @Requires(Role.ADMIN)
    @Operation(summary = "Replace the golden questions. With none, the gate checks completeness and sampled passages")
    GoldenSet replaceGolden(@PathVariable String collection, @RequestBody GoldenRequest request) {
        return golden.put(collection, request);
    }
}
