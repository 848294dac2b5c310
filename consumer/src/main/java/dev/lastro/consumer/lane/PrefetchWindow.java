package dev.lastro.consumer.lane;

import dev.lastro.consumer.settings.WorkerSettings;

/** How many messages a lane's consumers hold at once. RabbitMQ counts them and ignores their size, so this cannot. */
record PrefetchWindow(int consumers, int prefetch) {

    /** The widest window, up to the lane's share, that messages of this size cannot push past the budget. */
    static PrefetchWindow fitting(WorkerSettings.Share share, long budgetBytes, int messageBytes) {
        long messages = Math.max(1, budgetBytes / Math.max(1, messageBytes));
        int consumers = (int) Math.min(share.concurrency(), messages);
        return new PrefetchWindow(consumers, (int) Math.min(share.prefetch(), messages / consumers));
    }

    int size() {
        return consumers * prefetch;
    }
}
