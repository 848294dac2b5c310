/** What the API can learn of RabbitMQ beyond the depths of its queues. */
@NullMarked
package dev.lastro.server.api.broker;

import org.jspecify.annotations.NullMarked;
