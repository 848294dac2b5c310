package dev.lastro.client;

import dev.lastro.client.model.CapacityReply;
import dev.lastro.client.model.CollectionReply;
import dev.lastro.client.model.CostFilter;
import dev.lastro.client.model.CostReport;
import dev.lastro.client.model.DoctorReply;
import dev.lastro.client.model.KeyReply;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.LaneStatus;
import dev.lastro.client.model.ModelSummary;
import dev.lastro.client.model.StatusReply;
import dev.lastro.client.model.TenantStatus;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** The operators' routes. A key with the role observe may call those that change nothing. */
public final class AdminClient {
    private final Transport transport;

    AdminClient(Transport transport) {
        this.transport = transport;
    }

    /** One collection's settings, generations, catalog and caches. */
    public CollectionAdminClient collection(String name) {
        return new CollectionAdminClient(transport, name);
    }

    public List<CollectionReply> collections() {
        return transport.items(ApiCall.get("/v1/collections"), CollectionReply.class);
    }

    public DeadLetterClient deadLetters() {
        return new DeadLetterClient(transport);
    }

    /** The reply is the only one that has the key's secret. */
    public KeyReply createKey(KeyRequest request) {
        return transport.call(ApiCall.post("/v1/keys", request), KeyReply.class);
    }

    public List<KeyReply> keys() {
        return transport.items(ApiCall.get("/v1/keys"), KeyReply.class);
    }

    /** The key stops working within 2 seconds. */
    public void revokeKey(String id) {
        transport.call(ApiCall.delete("/v1/keys/" + ApiCall.segment("a key's id", id)));
    }

    /** The lanes, the workers and what needs attention. It answers while PostgreSQL and RabbitMQ are down. */
    public StatusReply status() {
        return transport.call(ApiCall.get("/v1/status"), StatusReply.class);
    }

    /** Pauses or resumes the work on the lane {@code live} or {@code bulk}. It goes on accepting writes up to its bound. */
    public LaneStatus setPaused(String lane, boolean paused) {
        return transport.call(
                ApiCall.put("/v1/lanes/" + ApiCall.segment("a lane", lane), new LaneStatus.Pause(paused)),
                LaneStatus.class);
    }

    /** Checks the servers, the schema, the queues, the workers and the models, each of which gets this long to answer. */
    public DoctorReply doctor(Duration timeout) {
        return transport.call(
                ApiCall.get("/v1/doctor")
                        .with("timeout_seconds", timeout.toSeconds())
                        .allowing(timeout),
                DoctorReply.class);
    }

    /** Each lane's load, and the waits and workers that follow from it. The queue bound is fitted to the lane's TTL. */
    public CapacityReply capacity() {
        return transport.call(ApiCall.get("/v1/capacity"), CapacityReply.class);
    }

    /** The same, with the queue bound fitted to this wait. */
    public CapacityReply capacity(Duration toleratedWait) {
        return transport.call(
                ApiCall.get("/v1/capacity")
                        .with(
                                "tolerated_wait",
                                BigDecimal.valueOf(toleratedWait.toMillis(), 3).toPlainString() + "s"),
                CapacityReply.class);
    }

    public CostReport costs(CostFilter filter) {
        return transport.call(
                ApiCall.get("/v1/costs")
                        .with("since", filter.since())
                        .with("until", filter.until())
                        .with("tenant", filter.tenant())
                        .with("collection", filter.collection())
                        .with("model", filter.model())
                        .with("by", filter.by() == null ? null : String.join(",", filter.by())),
                CostReport.class);
    }

    /** Every tenant, in order of name, summed over the collections. */
    public List<TenantStatus> tenants() {
        return transport.items(ApiCall.get("/v1/tenants"), TenantStatus.class);
    }

    /** From 1, the default, to 100. While tenants compete, each gets a share in proportion to its weight. */
    public void setWeight(String tenant, int weight) {
        transport.call(ApiCall.put(pathOf(tenant), new TenantStatus.Weight(weight)));
    }

    /** Nothing of the tenant is served once this returns, and its keys are gone. It leaves {@link #tenants} when all else is. */
    public void eraseTenant(String tenant) {
        transport.call(ApiCall.delete(pathOf(tenant)));
    }

    /** The embedding models that a collection or a rebuild may name. */
    public List<ModelSummary> models() {
        return transport.items(ApiCall.get("/v1/models"), ModelSummary.class);
    }

    private static String pathOf(String tenant) {
        return "/v1/tenants/" + ApiCall.segment("a tenant's name", tenant);
    }
}
