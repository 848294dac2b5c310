package dev.lastro.runtime.broker;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.amqp.AmqpException;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.core.NestedExceptionUtils;

/**
 * The outcome of declaring a queue that may exist already with other arguments.
 *
 * @param arguments those that the queue really has, as far as they could be learned
 * @param differences one sentence for each that is not as configured, by its name
 */
record QueueDeclaration(Map<String, Object> arguments, Map<String, String> differences) {

    private static final Pattern INEQUIVALENT =
            Pattern.compile("inequivalent arg '([^']+)'.* but current is (?:none|(?:the value )?'([^']*)')");

    /** AMQP cannot read a queue's arguments, but each refusal names one of them, so declaring again learns the next. */
    static QueueDeclaration declare(RabbitTemplate rabbit, String queue, Map<String, Object> configured) {
        Map<String, Object> actual = new HashMap<>(configured);
        Map<String, String> differences = new LinkedHashMap<>();
        while (true) {
            Optional<String> refusal = attempt(rabbit, queue, actual);
            if (refusal.isEmpty()) {
                break;
            }
            Matcher argument = INEQUIVALENT.matcher(refusal.get());
            if (!argument.find() || differences.containsKey(argument.group(1))) {
                differences.put("", "Queue " + queue + " is not as configured: " + refusal.get());
                break;
            }
            String name = argument.group(1);
            String value = argument.group(2);
            differences.put(
                    name,
                    "Queue %s has %s %s, but the settings ask for %s"
                            .formatted(
                                    queue,
                                    name,
                                    requireNonNullElse(value, "unset"),
                                    configured.getOrDefault(name, "none")));
            if (value == null) {
                actual.remove(name);
            } else {
                actual.put(name, value.matches("-?\\d{1,18}") ? Long.valueOf(value) : value);
            }
        }
        return new QueueDeclaration(actual, differences);
    }

    long maxLength() {
        return arguments.get("x-max-length") instanceof Long length ? length : Long.MAX_VALUE;
    }

    private static Optional<String> attempt(RabbitTemplate rabbit, String queue, Map<String, Object> arguments) {
        try {
            rabbit.execute(channel -> channel.queueDeclare(queue, true, false, false, arguments));
            return Optional.empty();
        } catch (AmqpException e) {
            if (NestedExceptionUtils.getRootCause(e) instanceof ShutdownSignalException signal
                    && signal.getReason() instanceof AMQP.Channel.Close close
                    && close.getReplyCode() == AMQP.PRECONDITION_FAILED) {
                return Optional.of(close.getReplyText());
            }
            throw e;
        }
    }
}
