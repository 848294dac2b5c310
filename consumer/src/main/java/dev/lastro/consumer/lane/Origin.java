package dev.lastro.consumer.lane;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a delivery came from, and so how it is settled. */
public sealed interface Origin {

    /** The span that sent the message, if its sender named one. */
    @Nullable
    String traceparent();

    /** Its row is removed or rewritten by the transaction that settles it. */
    record Table(
            long letterId,
            @Nullable String fingerprint,
            boolean replayed,
            @Nullable String traceparent) implements Origin {}

    /** If the channel has closed, the broker delivers the message again, and the repeat changes nothing. */
    record Broker(
            Channel channel,
            long tag,
            @Nullable String traceparent,
            @Nullable String replyTo) implements Origin {

        private static final Logger log = LoggerFactory.getLogger(Broker.class);

        private static final Pattern TRACEPARENT = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");

        /** A header can hold anything, and one that names no span is no reason to fail a write. */
        public static Broker of(Channel channel, long tag, @Nullable Object traceHeader, @Nullable String replyTo) {
            String text = String.valueOf(traceHeader);
            return new Broker(channel, tag, TRACEPARENT.matcher(text).matches() ? text : null, replyTo);
        }

        private interface Reply {
            void send() throws IOException;
        }

        public void acknowledge() {
            reply(() -> channel.basicAck(tag, false));
        }

        /** Sends the message to the dead-letter queue. */
        void reject() {
            reply(() -> channel.basicReject(tag, false));
        }

        private void reply(Reply reply) {
            try {
                reply.send();
            } catch (IOException | ShutdownSignalException e) {
                log.debug("The channel closed before delivery {} was settled", tag, e);
            }
        }
    }
}
