import time

while time.process_time() < 1.5:
    pass
print("Third", int(input()) / 3)
