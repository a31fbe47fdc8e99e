`timescale 1ns / 1ps
`define DEFAULT_WIDTH 8

// Synchronous FIFO with a fill level.
module sync_fifo #(
    parameter WIDTH = `DEFAULT_WIDTH,
    parameter ADDR  = 4
) (
    input                  clk,
    input                  rst,
    input                  push,
    input                  pop,
    input      [WIDTH-1:0] din,
    output reg [WIDTH-1:0] dout,
    output     [ADDR:0]    level,
    output                 full,
    output                 empty
);
  localparam DEPTH = 1 << ADDR;

  reg [WIDTH-1:0] mem[0:DEPTH-1];
  reg [ADDR:0] wr_ptr, rd_ptr;

  assign level = wr_ptr - rd_ptr;
  assign full  = level == DEPTH;
  assign empty = level == 0;

  always @(posedge clk) begin
    if (rst) begin
      wr_ptr <= 0;
      rd_ptr <= 0;
    end else begin
      if (push && !full) begin
        mem[wr_ptr[ADDR-1:0]] <= din;
        wr_ptr <= wr_ptr + 1'b1;
      end
      if (pop && !empty) begin
        dout   <= mem[rd_ptr[ADDR-1:0]];
        rd_ptr <= rd_ptr + 1'b1;
      end
    end
  end
endmodule

/* Collects bytes, and sends them in bursts with a CRC-8 at the end. */
module packetizer (
    input            clk,
    input            rst,
    input            in_valid,
    input      [7:0] in_byte,
    output           in_ready,
    output reg       out_valid,
    output reg [7:0] out_byte
);
  localparam WAIT = 2'd0, HEADER = 2'd1, BODY = 2'd2, TRAILER = 2'd3;

  reg  [1:0] state;
  reg  [7:0] crc;
  wire [7:0] head;
  wire [3:0] fill;
  wire full, empty;

  function [7:0] crc8;
    input [7:0] seed;
    input [7:0] value;
    integer i;
    begin
      crc8 = seed ^ value;
      for (i = 0; i < 8; i = i + 1)
        crc8 = crc8[7] ? {crc8[6:0], 1'b0} ^ 8'h07 : {crc8[6:0], 1'b0};
    end
  endfunction

  sync_fifo #(.WIDTH(8), .ADDR(4)) queue (
      .clk  (clk),
      .rst  (rst),
      .push (in_valid),
      .pop  (state == BODY),
      .din  (in_byte),
      .dout (head),
      .level(fill),
      .full (full),
      .empty(empty)
  );

  assign in_ready = ~full;

  always @(posedge clk) begin
    out_valid <= state != WAIT;
    if (rst) state <= WAIT;
    else
      case (state)
        WAIT: if (fill >= 4'd8) state <= HEADER;
        HEADER: begin
          out_byte <= 8'h7e;
          crc      <= 8'h00;
          state    <= BODY;
        end
        BODY: begin
          out_byte <= head;
          crc      <= crc8(crc, head);
          if (empty) state <= TRAILER;
        end
        default: begin
          out_byte <= crc;
          state    <= WAIT;
        end
      endcase
  end
endmodule
