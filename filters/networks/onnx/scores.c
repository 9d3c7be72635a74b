/* From raw scores to probabilities and labels, a row at a time. */
#include "filters/networks/onnx/inference.h"

static bool is_ignored(const vf_inference *inference, int channel)
{
    const vf_numbers *ignore = &inference->args.ignore;
    for (int i = 0; i < ignore->count; i++) {
        if (ignore->value[i] == channel)
            return true;
    }
    return false;
}

int vf_kept_channels(const vf_inference *inference)
{
    int kept = 0;
    for (int channel = 0; channel < inference->channels; channel++)
        kept += !is_ignored(inference, channel);
    return kept;
}

static void take_softmax(float *row, int channels, int64_t length, float *restrict room)
{
    float *end = row + channels * length;
    memcpy(room, row, (size_t)length * sizeof *row);
    for (const float *scores = row + length; scores < end; scores += length) {
        for (int64_t x = 0; x < length; x++)
            room[x] = MAX(room[x], scores[x]);
    }
    for (float *scores = row; scores < end; scores += length) {
        for (int64_t x = 0; x < length; x++)
            scores[x] = expf(scores[x] - room[x]);
    }
    memcpy(room, row, (size_t)length * sizeof *row);
    for (const float *scores = row + length; scores < end; scores += length) {
        for (int64_t x = 0; x < length; x++)
            room[x] += scores[x];
    }
    for (float *scores = row; scores < end; scores += length) {
        for (int64_t x = 0; x < length; x++)
            scores[x] /= room[x];
    }
}

void vf_finish_scores(const vf_inference *inference, float *row, int64_t length, float *room)
{
    int kept = 0;
    for (int channel = 0; channel < inference->channels; channel++) {
        if (!is_ignored(inference, channel) && kept++ != channel)
            memcpy(row + (kept - 1) * length, row + channel * length, (size_t)length * sizeof *row);
    }
    if (inference->args.result == VF_RESULT_SOFTMAX)
        take_softmax(row, kept, length, room);
    for (int64_t i = 0; inference->args.result == VF_RESULT_SIGMOID && i < kept * length; i++)
        row[i] = 1 / (1 + expf(-row[i]));
}

void vf_best_channels(float *row, int channels, int64_t length, float *restrict best)
{
    memset(best, 0, (size_t)length * sizeof *best);
    for (int channel = 1; channel < channels; channel++) {
        const float *scores = row + channel * length;
        for (int64_t x = 0; x < length; x++) {
            float score = scores[x], top = row[x], label = best[x];
            best[x] = score > top ? (float)channel : label;
            row[x] = score > top ? score : top;
        }
    }
}
