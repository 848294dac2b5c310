package dev.lastro.client;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.AliasReply;
import dev.lastro.client.model.AliasRequest;
import dev.lastro.client.model.CacheState;
import dev.lastro.client.model.CalibrationReply;
import dev.lastro.client.model.CalibrationRequest;
import dev.lastro.client.model.CatalogReply;
import dev.lastro.client.model.CatalogRequest;
import dev.lastro.client.model.CollectionReply;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.GenerationReply;
import dev.lastro.client.model.GoldenRequest;
import dev.lastro.client.model.GoldenSet;
import dev.lastro.client.model.RebuildReply;
import dev.lastro.client.model.RebuildRequest;
import dev.lastro.client.model.TenantStatus;
import java.util.List;

/** One collection, as its operator sees it: across all tenants. */
public final class CollectionAdminClient {
    private final Transport transport;
    private final String path;

    CollectionAdminClient(Transport transport, String name) {
        this.transport = transport;
        this.path = CollectionClient.pathOf(name);
    }

    public CollectionReply settings() {
        return transport.call(ApiCall.get(path), CollectionReply.class);
    }

    /** Creates the collection, or changes its settings. */
    public CollectionReply put(CollectionRequest request) {
        return transport.call(ApiCall.put(path, request), CollectionReply.class);
    }

    /** Starts a new generation from the stored text. Follow it in {@link #generations()}. */
    public RebuildReply rebuild(RebuildRequest request) {
        return transport.call(ApiCall.post(path + "/generations", request), RebuildReply.class);
    }

    /** Oldest first. */
    public List<GenerationReply> generations() {
        return transport.items(ApiCall.get(path + "/generations"), GenerationReply.class);
    }

    /** Cancels a rebuild, or drops a generation that is no longer needed. */
    public void dropGeneration(int generation) {
        transport.call(ApiCall.delete(path + "/generations/" + generation));
    }

    /** Has searches read this generation, if it passes the quality gate or the switch is forced. */
    public AliasReply switchTo(int generation, boolean force) {
        return transport.call(ApiCall.put(path + "/alias", new AliasRequest(generation, force)), AliasReply.class);
    }

    /** The questions that the quality gate asks. */
    public GoldenSet golden() {
        return transport.call(ApiCall.get(path + "/golden"), GoldenSet.class);
    }

    public GoldenSet replaceGolden(GoldenRequest request) {
        return transport.call(ApiCall.put(path + "/golden", request), GoldenSet.class);
    }

    public CatalogReply catalog() {
        return transport.call(ApiCall.get(path + "/catalog"), CatalogReply.class);
    }

    /** Returns how many sources and entries changed. Indexed documents follow in the background. */
    public int editCatalog(CatalogRequest request) {
        return transport
                .call(ApiCall.post(path + "/catalog", request).asRepeatable(), CatalogReply.Changed.class)
                .changed();
    }

    /** Returns how many sources and entries it had. */
    public int clearCatalog() {
        return transport
                .call(ApiCall.delete(path + "/catalog"), CatalogReply.Changed.class)
                .changed();
    }

    public CacheState cache() {
        return transport.call(ApiCall.get(path + "/cache"), CacheState.class);
    }

    /** Forgets every tenant's cached answers, and returns how many they were. */
    public int clearCache() {
        return transport
                .call(ApiCall.delete(path + "/cache"), CacheState.Cleared.class)
                .count();
    }

    /** The same, for one tenant. */
    public int clearCache(String tenant) {
        return transport
                .call(
                        ApiCall.delete(path + "/cache").with("tenant", requireNonNull(tenant, "tenant")),
                        CacheState.Cleared.class)
                .count();
    }

    /** Measures the semantic cache with the collection's own model. */
    public CalibrationReply calibrateCache(CalibrationRequest request) {
        return transport.call(ApiCall.post(path + "/cache/calibration", request), CalibrationReply.class);
    }

    public CacheState disableSemanticCache() {
        return transport.call(ApiCall.delete(path + "/cache/calibration"), CacheState.class);
    }

    /** The tenants that have documents or letters here, in order of name. */
    public List<TenantStatus> tenants() {
        return transport.items(ApiCall.get(path + "/tenants"), TenantStatus.class);
    }

    /** Deletes the collection, with every tenant's documents in it. {@code default} is emptied, and stays. */
    public void delete() {
        transport.call(ApiCall.delete(path));
    }
}
