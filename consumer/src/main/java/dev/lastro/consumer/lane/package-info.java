/** From a lane's queue to an acknowledgement: consumers, the delivery buffer, batches, and what a failure leads to. */
@NullMarked
package dev.lastro.consumer.lane;

import org.jspecify.annotations.NullMarked;
