package dev.lastro.server.api.status.doctor;

import dev.lastro.client.model.Finding;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import dev.lastro.runtime.broker.QueueInspector;
import dev.lastro.server.api.broker.ManagementApi;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The policies and bindings that the broker's operator can change under Lastro's feet. */
@Component
class PolicyChecks {

    private static final String POLICIES = "policies";
    private static final String BINDINGS = "bindings";
    private static final String IF_SILENT = "Check that lastro.broker.management-url can be reached from the API.";

    private final ManagementApi management;

    PolicyChecks(ManagementApi management) {
        this.management = management;
    }

    List<Check> all() {
        String policiesByHand = "list_queues name effective_policy_definition, and look for overflow or expires on any"
                + " queue, and for message-ttl or delivery-limit on " + Topology.DEAD_QUEUE;
        String bindingsByHand = "list_bindings, and look for " + Topology.EXCHANGE + " to each lane and nowhere else";
        return List.of(
                check(POLICIES, this::queuePolicies, policiesByHand), check(BINDINGS, this::bindings, bindingsByHand));
    }

    private Check check(String name, Supplier<List<Finding>> look, String byHand) {
        return new Check(name, IF_SILENT, () -> {
            try {
                return look.get();
            } catch (ManagementApi.UnreadableException e) {
                return List.of(Finding.notChecked(
                        name,
                        "Only RabbitMQ's management API shows them, and " + e.getMessage() + ".",
                        "Set lastro.broker.management-url to that API, and give Lastro's user the tag policymaker."
                                + " Or run rabbitmqctl -p " + management.virtualHost() + " " + byHand + "."));
            }
        });
    }

    private List<Finding> queuePolicies() {
        List<Finding> faults =
                QueueInspector.QUEUES.stream().flatMap(this::faultsOf).toList();
        return Check.unless(faults, POLICIES, "No policy or operator policy makes a queue drop messages.");
    }

    private Stream<Finding> faultsOf(String queue) {
        JsonNode state = management.queue(queue);
        JsonNode definition = state.get("effective_policy_definition");
        if (definition == null) {
            throw new ManagementApi.UnreadableException("it did not give the policy of " + queue);
        }
        String source = Stream.of("policy", "operator_policy")
                .filter(kind -> !state.path(kind).asString("").isEmpty())
                .map(kind -> "the " + kind.replace('_', ' ') + " " + state.path(kind))
                .collect(Collectors.joining(" or "));
        return definition
                .propertyStream()
                .flatMap(key -> harm(queue, key.getKey(), key.getValue()).stream()
                        .map(harm -> Finding.failed(
                                POLICIES,
                                "Queue %s has %s %s from %s: %s."
                                        .formatted(queue, key.getKey(), key.getValue(), source, harm),
                                "Take %s out of %s, or keep its pattern from matching %s."
                                        .formatted(key.getKey(), source, queue))));
    }

    /** A policy cannot override a lane's dead-letter arguments, and one that lowers a lane's bounds loses nothing. */
    private static Optional<String> harm(String queue, String key, JsonNode value) {
        boolean isLast = queue.equals(Topology.DEAD_QUEUE);
        return Optional.ofNullable(
                switch (key) {
                    // Quorum queues take reject-publish-dlx for drop-head.
                    case "overflow" ->
                        value.asString("").equals("reject-publish") ? null : "it drops accepted writes when it is full";
                    case "expires" -> "it is deleted, with its messages, once Lastro has been down for that long";
                    case "message-ttl" -> isLast ? "writes that wait there for that long are destroyed" : null;
                    case "delivery-limit" ->
                        isLast && value.asLong(0) >= 0 ? "a write that is put back too often is destroyed" : null;
                    default -> null;
                });
    }

    private List<Finding> bindings() {
        Set<List<String>> bound = management
                .bindingsOf(Topology.EXCHANGE)
                .valueStream()
                .map(binding -> List.of(
                        binding.path("routing_key").asString(""),
                        binding.path("destination").asString("")))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Finding> faults = new ArrayList<>();
        for (Lane lane : Lane.values()) {
            if (!bound.remove(List.of(lane.routingKey(), lane.queue()))) {
                faults.add(Finding.failed(
                        BINDINGS,
                        "Queue " + lane.queue() + " is not bound to " + Topology.EXCHANGE + ", and gets no writes.",
                        "Bind it with the routing key " + lane.routingKey() + ", or restart any Lastro process."));
            }
        }
        bound.forEach(other -> faults.add(diversion("also routes " + other.getFirst() + " to " + other.getLast())));
        alternateExchange().ifPresent(other -> faults.add(diversion("has the alternate exchange " + other)));
        return Check.unless(faults, BINDINGS, Topology.EXCHANGE + " routes to the two lanes and nowhere else.");
    }

    private Optional<String> alternateExchange() {
        JsonNode exchange = management.exchange(Topology.EXCHANGE);
        String policy = exchange.path("policy").asString("");
        JsonNode name = exchange.at("/arguments/alternate-exchange");
        if (name.isMissingNode() && !policy.isEmpty()) {
            name = management.policy(policy).at("/definition/alternate-exchange");
        }
        return name.isMissingNode() ? Optional.empty() : Optional.of(name.asString());
    }

    private static Finding diversion(String what) {
        return Finding.warning(
                BINDINGS,
                Topology.EXCHANGE + " " + what + ". While a lane is unbound, its writes can be confirmed and never"
                        + " indexed.",
                "Remove that route, at the latest before you resize a queue.");
    }
}
