package dev.lastro.protocol;

/** The names that Lastro uses on the broker. The exchange and the lanes' routing keys are the contract. */
public final class Topology {

    /** The exchange that producers publish to, with a {@link Lane#routingKey()}. */
    public static final String EXCHANGE = "lastro.documents";

    /** The queue that takes whatever a lane gives up on: expired, rejected or too often delivered. */
    public static final String DEAD_QUEUE = "lastro.dead";

    /** The topic exchange that gets an event for each concluded write, with the routing key {@code COLLECTION.OUTCOME}. */
    public static final String OUTCOMES = "lastro.outcomes";

    /** The optional AMQP header that puts a write into its sender's trace, in the form of W3C Trace Context. */
    public static final String TRACE_HEADER = "traceparent";

    /**
     * RabbitMQ's direct reply-to. A producer that consumes it, and names it as its messages' {@code reply_to}, gets a
     * tenant's name about twice a second for as long as that tenant is over its share of the lane.
     */
    public static final String BACKPRESSURE = "amq.rabbitmq.reply-to";

    private Topology() {}
}
