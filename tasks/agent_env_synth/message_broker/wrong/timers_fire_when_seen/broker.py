"""An ordered queue with leases, retries, dead letters and a circuit breaker."""

from retry import delay

ORPHANS = True
LATE_ACKS = True
LIVE = ("queued", "leased")


class Broker:
    def __init__(self, policy, saved=None):
        self.policy = policy
        messages, self.streak, self.paused_until = saved or ([], 0, 0)
        self.messages = [dict(message) for message in messages]

    def snapshot(self):
        return [[dict(message) for message in self.messages], self.streak, self.paused_until]

    def live(self):
        return [message for message in self.messages if message["state"] in LIVE]

    def advance(self, now):
        while timers := [(m["timer"], m["number"]) for m in self.live() if m["timer"] <= now]:
            due, number = min(timers)
            message = self.messages[number]
            if message["state"] == "leased":
                self.fail(message, now)
            else:
                message.update(state="expired", at=due)

    def fail(self, message, now):
        self.streak += 1
        if self.streak == self.policy["trip"]:
            self.streak, self.paused_until = 0, now + self.policy["pause"]
        if message["tries"] >= self.policy["attempts"]:
            message.update(state="exhausted", at=now)
            for other in self.live() if ORPHANS else []:
                if other["key"] == message["key"] and other["number"] > message["number"]:
                    other.update(state="orphaned", at=now)
        elif now >= message["deadline"]:
            message.update(state="expired", at=now)
        else:
            ready = now + delay(self.policy, message["number"], message["tries"])
            message.update(state="queued", ready=ready, timer=message["deadline"])

    def enqueue(self, message, now):
        message["timer"] = message["deadline"] = now + self.policy["ttl"]
        message.update(state="queued", ready=now, tries=0, receipt=None, at=None)

    def publish(self, now, name, key, priority):
        self.advance(now)
        message = {"name": name, "key": key, "priority": priority, "number": len(self.messages)}
        self.messages.append(message | {"leases": 0})
        self.enqueue(self.messages[-1], now)

    def redrive(self, now, key):
        self.advance(now)
        for message in self.messages:
            if message["key"] == key and message["state"] in ("exhausted", "orphaned"):
                self.enqueue(message, now)

    def lease(self, now):
        self.advance(now)
        lines, offers = {}, []
        for message in self.messages:
            if message["state"] in LIVE or (message["state"] == "exhausted" and not ORPHANS):
                lines.setdefault(message["key"], []).append(message)
        for line in lines.values():
            head, idle = line[0], all(m["state"] != "leased" for m in line)
            if idle and head["state"] == "queued" and head["ready"] <= now:
                urgency = max(m["priority"] for m in line if m["state"] in LIVE)
                offers.append((-urgency, head["ready"], head["number"]))
        if not offers or now < self.paused_until:
            return None
        message = self.messages[min(offers)[2]]
        message["tries"] += 1
        message["leases"] += 1
        receipt = f"{message['number']}/{message['leases']}"
        message.update(state="leased", timer=now + self.policy["lease"], receipt=receipt)
        return message["name"], receipt

    def settle(self, now, receipt, ok):
        self.advance(now)
        message = self.messages[int(receipt.split("/")[0])]
        late = LATE_ACKS and ok and message["state"] == "queued"
        if message["receipt"] != receipt or not (message["state"] == "leased" or late):
            return
        message["receipt"] = None
        if ok:
            message.update(state="done", at=now)
            self.streak = 0
        else:
            self.fail(message, now)

    def fates(self, now):
        self.advance(now)
        return {m["name"]: [m["state"], m["at"], m["leases"]] for m in self.messages}
