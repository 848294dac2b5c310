package dev.lastro.server.api.admin;

import dev.lastro.client.model.Items;
import dev.lastro.client.model.TenantStatus;
import dev.lastro.index.tenant.TenantEraser;
import dev.lastro.index.tenant.TenantListing;
import dev.lastro.index.tenant.TenantWeights;
import dev.lastro.protocol.Names;
import dev.lastro.runtime.limits.Shares;
import dev.lastro.server.api.access.Authenticator;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.Validation;
import org.springframework.stereotype.Service;

/** Lists tenants, weighs them, and erases one. */
@Service
public class TenantService {

    private static final int MAX_WEIGHT = 100;

    private final TenantListing listing;
    private final TenantWeights weights;
    private final TenantEraser eraser;
    private final Shares shares;
    private final KnownCollections collections;
    private final Authenticator authenticator;

    TenantService(
            TenantListing listing,
            TenantWeights weights,
            TenantEraser eraser,
            Shares shares,
            KnownCollections collections,
            Authenticator authenticator) {
        this.listing = listing;
        this.weights = weights;
        this.eraser = eraser;
        this.shares = shares;
        this.collections = collections;
        this.authenticator = authenticator;
    }

    public Items<TenantStatus> list() {
        return new Items<>(listing.list(null));
    }

    public Items<TenantStatus> list(String collection) {
        return new Items<>(listing.list(collections.current(collection).name()));
    }

    public TenantStatus.Weight weigh(String tenant, TenantStatus.Weight request) {
        weights.set(
                Names.tenant(tenant),
                Validation.inRange("weight", Validation.required("weight", request.weight()), 1, 1, MAX_WEIGHT));
        shares.run();
        return request;
    }

    public void erase(String tenant) {
        eraser.begin(Names.tenant(tenant)).forEach(authenticator::forget);
    }
}
