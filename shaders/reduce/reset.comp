#version 430 core
// Starts the total that atomic.comp combines into.

layout(local_size_x = 1) in;

layout(std430, binding = 0) writeonly buffer Output { Number total; };

void main() {
    total = NEUTRAL;
}
