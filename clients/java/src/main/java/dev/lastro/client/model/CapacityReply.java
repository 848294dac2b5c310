package dev.lastro.client.model;

import java.util.Map;

/** Each lane's load over the last minute, by the lane's name. */
public record CapacityReply(Map<String, LaneCapacity> lanes) {}
