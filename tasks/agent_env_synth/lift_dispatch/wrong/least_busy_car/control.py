"""What one free car does next."""

NEAREST_FIRST = True
QUEUE_BLOCKS = True


def next_heading(car, staying):
    here = [call for call in car.waiting if call.origin == car.floor]
    floors = [call.to for call in staying] + [call.origin for call in car.waiting]
    ahead = any((floor - car.floor) * car.heading > 0 for floor in floors)
    if ahead or any(call.heading == car.heading for call in here):
        return car.heading
    if here:
        return here[0].heading
    if not car.waiting:
        return 0
    first = min(car.waiting, key=lambda call: abs(call.origin - car.floor) if NEAREST_FIRST else 0)
    return 1 if first.origin > car.floor else -1


def act(car, now):
    leaving = [call for call in car.riders if call.to == car.floor]
    staying = [call for call in car.riders if call.to != car.floor]
    car.heading = next_heading(car, staying)
    queue = [c for c in car.waiting if c.origin == car.floor and c.heading == car.heading]
    room, entering = car.spec["max_kg"] - sum(call.kg for call in staying), []
    for call in queue:
        if call.kg <= room:
            entering.append(call)
            room -= call.kg
        elif QUEUE_BLOCKS:
            break
    if leaving or entering:
        car.stop(now, leaving, entering)
        return leaving, entering, []
    if car.heading:
        car.move(now)
    return [], [], queue
