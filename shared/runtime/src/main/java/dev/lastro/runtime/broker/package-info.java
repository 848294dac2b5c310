/** The broker: the queues' declaration and depths, and the publishing of outcome events. */
@NullMarked
package dev.lastro.runtime.broker;

import org.jspecify.annotations.NullMarked;
