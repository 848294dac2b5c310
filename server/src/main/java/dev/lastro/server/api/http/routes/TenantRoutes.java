package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.Items;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.TenantStatus;
import dev.lastro.server.api.admin.TenantService;
import dev.lastro.server.api.http.Requires;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1")
@Tag(name = "Tenants")
class TenantRoutes {

    private final TenantService tenants;

    TenantRoutes(TenantService tenants) {
        this.tenants = tenants;
    }

    @GetMapping("/tenants")
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the tenants, with their sizes, backlogs, refusals and costs")
    Items<TenantStatus> list() {
        return tenants.list();
    }

    @GetMapping("/collections/{collection}/tenants")
    @Requires(Role.OBSERVE)
    @Operation(summary = "The same, within one collection")
    Items<TenantStatus> listIn(@PathVariable String collection) {
        return tenants.list(collection);
    }

    @PutMapping("/tenants/{tenant}")
    @Requires(Role.ADMIN)
    @Operation(summary = "Give a tenant a weight, from 1 to 100")
    TenantStatus.Weight weigh(
            @PathVariable String tenant, @RequestBody TenantStatus.Weight weight, HttpServletRequest request) {
        return tenants.weigh(RouteParameters.tenant(request), weight);
    }

    @DeleteMapping("/tenants/{tenant}")
    @Requires(Role.ADMIN)
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Erase a tenant from every collection, with its keys. It leaves the list when that is done")
    void erase(@PathVariable String tenant, HttpServletRequest request) {
        tenants.erase(RouteParameters.tenant(request));
    }
}
