package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.Items;
import dev.lastro.client.model.KeyReply;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.OwnKey;
import dev.lastro.client.model.Role;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.KeyService;
import dev.lastro.server.api.http.Requires;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/keys")
@Tag(name = "Keys")
class KeyRoutes {
    private final KeyService keys;

    KeyRoutes(KeyService keys) {
        this.keys = keys;
    }

    @PostMapping
    @Requires(Role.ADMIN)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Create a key. Its secret is shown once")
    KeyReply create(@RequestBody KeyRequest request) {
        return keys.create(request);
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the keys")
    Items<KeyReply> list() {
        return keys.list();
    }

    @GetMapping("/self")
    @Requires(
            value = {Role.READ, Role.WRITE, Role.OBSERVE},
            withoutDatabase = true)
    @Operation(summary = "What the caller's own key may do")
    OwnKey self(Caller caller) {
        return keys.self(caller);
    }

    @DeleteMapping("/{id}")
    @Requires(Role.ADMIN)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Revoke a key")
    void revoke(@PathVariable String id) {
        keys.revoke(id);
    }
}
